package worker

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"
)

// child is a worker, as its pool sees it.
type child struct {
	cmd                         *exec.Cmd
	peer                        *connection
	requests, replies, lifeline *os.File
	stray                       strayOutput
}

// startChild starts a worker, with more flags and variables, and waits until it has reached its place.
func startChild(ctx context.Context, l *launch, flags, env []string) (*child, error) {
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	c := &child{cmd: &exec.Cmd{
		Path: program, Args: slices.Concat(l.args[:1], flags, l.args[1:]),
		Dir: self.dir, Env: append(l.environment(), env...), SysProcAttr: ownGroup(),
	}}
	if err := c.startWithPipes(); err != nil {
		return nil, err
	}
	ready := make(chan struct{})
	c.stray.ended = make(chan struct{})
	go c.stray.collect(ready)
	select {
	case <-ready:
		return c, nil
	case <-c.stray.ended:
		err = errors.New("it ended early")
	case <-ctx.Done():
		err = ctx.Err()
	case <-time.After(l.patience):
		err = errors.New("it took too long")
	}
	_ = c.kill() // err says more.
	return nil, fmt.Errorf("%w\n%s", err, c.stray.take())
}

func (c *child) startWithPipes() error {
	var ours, theirs []*os.File
	var failure error
	pipe := func(weRead bool) *os.File {
		our, their, err := os.Pipe()
		if !weRead {
			our, their = their, our
		}
		ours, theirs, failure = append(ours, our), append(theirs, their), errors.Join(failure, err)
		return our
	}
	c.requests, c.replies, c.lifeline, c.stray.pipe = pipe(false), pipe(true), pipe(false), pipe(true)
	c.cmd.ExtraFiles, c.cmd.Stdout, c.cmd.Stderr = theirs[:3], theirs[3], theirs[3]
	if failure == nil {
		failure = c.cmd.Start()
	}
	if closeAll(theirs...); failure != nil {
		closeAll(ours...)
	}
	c.peer = newConnection(c.replies, c.requests)
	return failure
}

func closeAll(pipes ...*os.File) {
	for _, pipe := range pipes {
		_ = pipe.Close() // A pipe has nothing to write back, and may be closed already.
	}
}

// stop lets an idle worker exit by itself, which is when it writes its coverage counters.
func (c *child) stop() error {
	const patience = 30 * time.Second
	closeAll(c.requests)
	timer := time.AfterFunc(patience, func() { killGroup(c.cmd.Process.Pid) })
	_, _ = io.Copy(io.Discard, c.replies) // They end when it does.
	timer.Stop()
	return c.kill()
}

// kill ends the worker and the programs that it started, and returns how the worker ended.
func (c *child) kill() error {
	killGroup(c.cmd.Process.Pid)
	err := c.cmd.Wait()
	select {
	case <-c.stray.ended:
	case <-time.After(grace): // A program that left the group holds the pipe.
	}
	closeAll(c.requests, c.replies, c.lifeline, c.stray.pipe)
	return err
}

// strayOutput collects what a worker writes to its own standard output and error: the runtime's last words, or a
// print statement in a tool.
type strayOutput struct {
	pipe  *os.File
	ended chan struct{}

	mu   sync.Mutex
	text []byte
}

// collect reads the pipe to its end. It drops what precedes readyLine, which the runner has printed itself.
func (s *strayOutput) collect(ready chan<- struct{}) {
	defer close(s.ended)
	lines := bufio.NewReader(s.pipe)
	for {
		line, err := lines.ReadString('\n')
		if strings.HasSuffix(line, readyLine) {
			break
		}
		if _, _ = s.Write([]byte(line)); err != nil {
			return
		}
	}
	s.take()
	close(ready)
	_, _ = io.Copy(s, lines) // Any error is the end.
}

// Write keeps the start of the text, where a crash gives its cause.
func (s *strayOutput) Write(p []byte) (int, error) {
	const kept = 16 << 10
	s.mu.Lock()
	defer s.mu.Unlock()
	s.text = append(s.text, p[:min(len(p), kept-len(s.text))]...)
	return len(p), nil
}

// take returns the text since the last call, as whole lines.
func (s *strayOutput) take() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.text) == 0 {
		return ""
	}
	text := strings.TrimSuffix(string(s.text), "\n") + "\n"
	s.text = nil
	return text
}
