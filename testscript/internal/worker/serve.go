package worker

import (
	"context"
	"fmt"
	"io"
	"os"
	"runtime"
	"strconv"
	"time"

	"github.com/lithe/lithe/testscript/internal/process"
	"github.com/lithe/lithe/testscript/tool"
)

// The descriptors of a worker's pipes.
const (
	requestsDescriptor = 3 + iota
	repliesDescriptor
	lifelineDescriptor
)

// readyLine ends what a worker prints on the way to its place.
const readyLine = "\x00lithe worker ready\n"

// grace is how long a tool may take to notice that its call was cancelled.
const grace = 500 * time.Millisecond

// serve answers calls until the pool closes its pipes, and then ends the process.
func serve(l *launch, tools map[string]tool.Func) {
	serving.launch, serving.tools = l, tools
	ctx, cancel := context.WithCancel(context.Background())
	if self.single != nil {
		makeSingleCall(ctx, tools, self.single)
	}
	go func() {
		_, _ = io.Copy(io.Discard, os.NewFile(lifelineDescriptor, "lifeline")) // Nothing comes but the end.
		cancel()
		time.Sleep(2 * grace) // A runner that still lives has killed us by now.
		killGroup(os.Getpid())
	}()
	s := server{
		tools:  tools,
		peer:   newConnection(os.NewFile(requestsDescriptor, "requests"), os.NewFile(repliesDescriptor, "replies")),
		memory: watchMemory(),
	}
	// The runner takes the end of the replies for the end of the process, and kills what is left. So the collector must
	// not close that pipe while os.Exit still writes coverage counters.
	defer runtime.KeepAlive(s.peer)
	defer die("the tool ended its goroutine") // Only runtime.Goexit gets here.
	_, _ = os.Stderr.WriteString(readyLine)   // If the runner has gone, so have the requests.
	for s.answer(ctx) == nil {
	}
	flushAccessLog()
	os.Exit(0)
}

// die ends the worker with a reason that the runner shows.
func die(reason string) {
	_, _ = fmt.Fprintln(os.Stderr, "error:", reason)
	os.Exit(tool.Crashed)
}

type server struct {
	tools  map[string]tool.Func
	peer   *connection
	memory *memoryWatch
}

// request is a call as it arrives.
type request struct {
	call    tool.Call
	tool    string
	memory  int64
	lenient bool
}

// answer serves one call. It fails when there are no more.
func (s *server) answer(ctx context.Context) error {
	streams := &remoteStreams{peer: s.peer}
	r, err := s.readRequest(streams)
	if err != nil {
		return err
	}
	r.call.Stdin, r.call.Stdout, r.call.Stderr = streams, streams.output(frameStdout), streams.output(frameStderr)
	s.memory.setLimit(r.memory)
	goroutines := runtime.NumGoroutine()
	status := process.Invoke(ctx, s.tools[r.tool], &r.call)
	// A goroutine that is left behind could use the processor, or panic, during another test's call.
	retire := !r.lenient && !settlesTo(goroutines)
	streams.close()
	if retire {
		send(s.peer, frameRetire, "")
	}
	send(s.peer, frameExit, strconv.Itoa(status.Code))
	return s.peer.out.Flush()
}

func (s *server) readRequest(streams *remoteStreams) (*request, error) {
	r := new(request)
	for {
		k, payload, err := s.peer.receive()
		if err != nil {
			return nil, err
		}
		switch k {
		case frameTool:
			r.tool = string(payload)
		case frameName:
			r.call.Name = string(payload)
		case frameArgument:
			r.call.Args = append(r.call.Args, string(payload))
		case frameDir:
			r.call.Dir = string(payload)
		case frameVariable:
			r.call.Env = append(r.call.Env, string(payload))
		case frameMemory:
			r.memory, _ = strconv.ParseInt(string(payload), 10, 64) // The runner wrote it.
		case frameLenient:
			r.lenient = true
		default:
			streams.accept(k, payload)
			return r, nil
		}
	}
}

// settlesTo waits a moment for goroutines that are about to end, and reports whether no more than count are left.
func settlesTo(count int) bool {
	const firstWait, longestWait = 10 * time.Microsecond, 20 * time.Millisecond
	if runtime.NumGoroutine() > count {
		runtime.Gosched()
	}
	for wait := firstWait; runtime.NumGoroutine() > count; wait *= 2 {
		if wait > longestWait {
			return false
		}
		time.Sleep(wait)
	}
	return true
}
