package shell

import (
	"context"
	"errors"
	"io"
	"sync"
)

const outputLimit = 256 << 20

var errFlood = errors.New("a command wrote more than 256 MiB")

// Limit returns a writer that is safe for concurrent use, and calls abort once a command floods it.
func Limit(w io.Writer, abort context.CancelCauseFunc) io.Writer {
	return &limitedWriter{w: w, abort: abort}
}

type limitedWriter struct {
	mu      sync.Mutex
	w       io.Writer
	written int64
	abort   context.CancelCauseFunc
}

func (l *limitedWriter) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.written += int64(len(p)); l.written > outputLimit {
		l.abort(errFlood)
		return 0, errFlood
	}
	return l.w.Write(p)
}
