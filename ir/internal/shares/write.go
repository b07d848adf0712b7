package shares

import (
	"io"
	"runtime"
	"sync/atomic"
)

// RunWriter writes a run of items. It belongs to one goroutine, so it can keep a buffer from one run to the next.
type RunWriter[T any] func(w io.Writer, run []T)

// Write cuts items into runs of about that weight, and has them written on all processors. The output is in order:
// a write blocks until all runs before it are done, so a RunWriter should gather its run and then write it at once.
// The result is the first error of w, after which nothing more goes there.
func Write[T any](w io.Writer, items []T, weight func(T) int, runWeight int, newWriter func() RunWriter[T]) error {
	runs, out := cut(items, weight, runWeight), &sharedOutput{w: w}
	turns := make([]chan struct{}, len(runs)+1)
	for i := range turns {
		turns[i] = make(chan struct{})
	}
	close(turns[0])
	writeRun := func(write RunWriter[T], i int) {
		defer func() { <-turns[i]; close(turns[i+1]) }() // also after a panic, or the others would wait forever
		write(turnWriter{turns[i], out}, runs[i])
	}
	writers := make([]RunWriter[T], min(len(runs), runtime.GOMAXPROCS(0)))
	for i := range writers {
		writers[i] = newWriter()
	}
	var taken atomic.Int64
	Map(writers, func(write RunWriter[T]) struct{} {
		for n := int(taken.Add(1)); n <= len(runs); n = int(taken.Add(1)) {
			writeRun(write, n-1)
		}
		return struct{}{}
	})
	return out.err
}

// sharedOutput belongs to the goroutine whose turn it is.
type sharedOutput struct {
	w   io.Writer
	err error
}

type turnWriter struct {
	turn <-chan struct{} // closed when it comes
	out  *sharedOutput
}

func (t turnWriter) Write(data []byte) (n int, err error) {
	if <-t.turn; t.out.err == nil {
		n, t.out.err = t.out.w.Write(data)
	}
	return n, t.out.err
}
