package worker

import (
	"context"
	"fmt"
	"io"
	"sync"

	"github.com/lithe/lithe/testscript/tool"
)

// Pool starts workers as they are needed, and reuses them. It is safe for concurrent use.
type Pool struct {
	tools   map[string]tool.Func
	launch  *launch   // nil if this program cannot be started as a worker
	log     io.Writer // for warnings, and for what tools print to the process's own streams
	tempDir string    // that of the workers, under `go test`

	mu        sync.Mutex
	inProcess bool // no workers are wanted, or none can start
	idle      []*child
	started   int // workers so far
	alive     int // of those, the ones that are starting, idle or busy
	reserved  int
	retired   int // workers given up because a tool left a goroutine behind
}

// maxRetired is the number of workers after which goroutines that outlive a call are taken for the tools' habit.
// Starting a worker for every call would make the run slow.
const maxRetired = 16

// Isolates reports whether the pool's tools run in workers.
func (p *Pool) Isolates() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.launch != nil && !p.inProcess && hasWorkers
}

// Tool returns a tool that passes each call to a worker, where it may use memoryLimit bytes; zero for any number.
// If the worker dies, the tool says why on the call's standard error and returns [tool.Crashed].
func (p *Pool) Tool(name string, memoryLimit int64) tool.Func {
	if p.tools[name] == nil || !p.Isolates() {
		return p.tools[name]
	}
	return func(ctx context.Context, call *tool.Call) int {
		// Waiting for input comes first, so that a later stage of a pipeline holds no worker meanwhile.
		remote := remoteCall{Call: call, tool: name, memoryLimit: memoryLimit}
		remote.readInput()
		c := p.acquire(ctx)
		switch {
		case c == nil && ctx.Err() != nil:
			return tool.Crashed
		case c == nil:
			return p.tools[name](ctx, remote.local())
		}
		p.mu.Lock()
		remote.lenient = p.retired >= maxRetired
		p.mu.Unlock()
		status, fate := c.run(ctx, &remote)
		p.release(c, fate)
		return status
	}
}

// Reserve makes sure of a worker for one more caller, whose clock then need not count the time that it takes to start.
func (p *Pool) Reserve(ctx context.Context) (release func()) {
	p.mu.Lock()
	p.reserved++
	short := p.alive < p.reserved
	p.mu.Unlock()
	if short {
		if c := p.start(ctx); c != nil {
			p.release(c, reusable)
		}
	}
	return func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.reserved--
	}
}

func (p *Pool) acquire(ctx context.Context) *child {
	for c := p.takeIdle(); c != nil; c = p.takeIdle() {
		select {
		case <-c.stray.ended: // It died between calls, which is no fault of the next.
			_ = c.kill()
			p.release(c, dead)
		default:
			return c
		}
	}
	return p.start(ctx)
}

func (p *Pool) takeIdle() (c *child) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if last := len(p.idle) - 1; last >= 0 {
		c, p.idle = p.idle[last], p.idle[:last]
	}
	return c
}

// start returns nil if ctx ends first, or if there can be no workers.
func (p *Pool) start(ctx context.Context) *child {
	if !p.Isolates() {
		return nil
	}
	p.mu.Lock()
	p.started++
	p.alive++
	flags, env := p.testSettings(p.started)
	p.mu.Unlock()
	c, err := startChild(ctx, p.launch, flags, env)
	if err == nil {
		return c
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.alive--
	if ctx.Err() == nil && !p.inProcess {
		p.inProcess = true
		_, _ = fmt.Fprintf(p.log, "warning: tools run in the runner's own process, since no worker starts: %v\n", err)
	}
	return nil
}

func (p *Pool) release(c *child, f fate) {
	if f == retiring {
		_ = c.stop() // Its call is over, so it no longer matters how it ends.
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.showStrayOutput(c)
	if f == reusable {
		p.idle = append(p.idle, c)
		return
	}
	if p.alive--; f == retiring {
		p.retired++
	}
}

func (p *Pool) showStrayOutput(c *child) {
	if text := c.stray.take(); text != "" {
		_, _ = io.WriteString(p.log, text)
	}
}

// Stop ends the idle workers and waits for them. A later call starts new ones, from the program as it then is.
func (p *Pool) Stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	var stopping sync.WaitGroup
	for _, c := range p.idle {
		stopping.Go(func() { _ = c.stop() })
	}
	stopping.Wait()
	for _, c := range p.idle {
		p.showStrayOutput(c)
	}
	p.alive, p.idle = p.alive-len(p.idle), nil
}
