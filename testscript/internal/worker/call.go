package worker

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"strconv"
	"testing/iotest"
	"time"

	"github.com/lithe/lithe/testscript/tool"
)

// remoteCall is a call on its way to a worker.
type remoteCall struct {
	*tool.Call
	tool        string
	memoryLimit int64
	lenient     bool

	input    []byte // the next piece of standard input
	inputErr error
}

// fate is what becomes of a worker after a call.
type fate uint8

const (
	reusable fate = iota
	retiring
	dead
)

func (r *remoteCall) readInput() {
	switch stdin := r.Stdin.(type) {
	case nil:
	case *bytes.Buffer:
		r.input = stdin.Next(pieceSize)
	default:
		r.input, r.inputErr = io.ReadAll(io.LimitReader(stdin, pieceSize))
	}
}

// local returns the call as it was before any input was read.
func (r *remoteCall) local() *tool.Call {
	call := *r.Call
	switch {
	case r.inputErr != nil:
		call.Stdin = iotest.ErrReader(r.inputErr)
	case call.Stdin != nil:
		call.Stdin = io.MultiReader(bytes.NewReader(r.input), call.Stdin)
	}
	return &call
}

// run makes a call in the worker. If ctx ends, the tool has a moment to return before the worker is killed.
func (c *child) run(ctx context.Context, r *remoteCall) (status int, f fate) {
	over, cancelled := make(chan struct{}), make(chan struct{})
	keep := context.AfterFunc(ctx, func() {
		defer close(cancelled)
		closeAll(c.lifeline)
		select {
		case <-over:
		case <-time.After(grace):
			killGroup(c.cmd.Process.Pid)
		}
	})
	c.sendRequest(r)
	status, f, err := c.relay(r)
	if close(over); !keep() {
		<-cancelled
		f = dead // Its context is spent.
	}
	if f != dead {
		return status, f
	}
	ending := c.kill()
	switch lastWords := c.stray.take(); {
	case ctx.Err() != nil:
	case err != nil:
		_, _ = fmt.Fprintf(r.Stderr, "%s: error: %v\n", r.Name, err)
		return 1, dead // as a program does that cannot write its output
	case ending == nil:
		_, _ = fmt.Fprintf(r.Stderr, "%s: error: the tool ended its process: exit status 0\n%s", r.Name, lastWords)
	default:
		_, _ = fmt.Fprintf(r.Stderr, "%s: error: the tool ended its process: %v\n%s", r.Name, ending, lastWords)
	}
	return status, dead
}

func (c *child) sendRequest(r *remoteCall) {
	send(c.peer, frameTool, r.tool)
	send(c.peer, frameName, r.Name)
	for _, arg := range r.Args {
		send(c.peer, frameArgument, arg)
	}
	send(c.peer, frameDir, r.Dir)
	for _, variable := range r.Env {
		send(c.peer, frameVariable, variable)
	}
	send(c.peer, frameMemory, strconv.FormatInt(r.memoryLimit, 10))
	if r.lenient {
		send(c.peer, frameLenient, "")
	}
	c.sendInput(r)
}

func (c *child) sendInput(r *remoteCall) {
	switch {
	case r.inputErr != nil:
		send(c.peer, frameInputError, r.inputErr.Error())
	case len(r.input) < pieceSize:
		send(c.peer, frameLastInput, r.input)
	default:
		send(c.peer, frameInput, r.input)
	}
	_ = c.peer.out.Flush() // If the worker has died, its replies end too.
}

// relay serves the call's streams until it is over. The error is that of a stream which cannot be written.
func (c *child) relay(r *remoteCall) (status int, f fate, err error) {
	for err == nil {
		k, payload, lost := c.peer.receive()
		if lost != nil {
			break
		}
		switch k {
		case frameStdout:
			_, err = r.Stdout.Write(payload)
		case frameStderr:
			_, err = r.Stderr.Write(payload)
		case frameWantInput:
			r.readInput()
			c.sendInput(r)
		case frameRetire:
			f = retiring
		case frameExit:
			status, _ = strconv.Atoi(string(payload)) // The worker wrote it.
			return status, f, nil
		}
	}
	return tool.Crashed, dead, err
}
