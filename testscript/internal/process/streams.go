package process

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"sync"

	"github.com/lithe/lithe/testscript/tool"
)

// streamFiles stands in for /dev/stdin, /dev/stdout and the like, when an in-process tool opens them by their paths.
// The real ones are the runner's. Each descriptor is a file in a temporary folder, made at the first use.
type streamFiles struct {
	call *tool.Call

	mu      sync.Mutex
	dir     string
	spooled bool // standard input is in its file
	err     error
}

// path implements [tool.Call.StreamFile]. On failure it returns a path that cannot be opened.
func (f *streamFiles) path(descriptor int) string {
	const lastStream = 2
	if descriptor > lastStream {
		return UnopenedDescriptor(descriptor)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.dir == "" {
		if f.dir, f.err = os.MkdirTemp(f.call.Getenv("TMPDIR"), "lithe-"); f.err != nil {
			return ""
		}
	}
	path := filepath.Join(f.dir, strconv.Itoa(descriptor))
	if descriptor == 0 && !f.spooled {
		input, err := io.ReadAll(f.call.Stdin)
		f.spooled, f.err = true, errors.Join(err, os.WriteFile(path, input, 0o600))
	}
	return path
}

// UnopenedDescriptor returns a path that cannot be opened, for a descriptor that the command does not have.
func UnopenedDescriptor(descriptor int) string {
	return filepath.Join(os.DevNull, "fd", strconv.Itoa(descriptor))
}

// deliver passes on what the tool, which has ended, wrote to the files.
func (f *streamFiles) deliver() error {
	if f.dir == "" {
		return f.err
	}
	return errors.Join(f.err, f.copyTo(f.call.Stdout, "1"), f.copyTo(f.call.Stderr, "2"), os.RemoveAll(f.dir))
}

func (f *streamFiles) copyTo(stream io.Writer, name string) error {
	data, err := os.ReadFile(filepath.Join(f.dir, name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil {
		_, err = stream.Write(data)
	}
	return err
}
