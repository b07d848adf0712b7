package tool

import (
	"io"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
)

// The file descriptors of a call's streams.
const (
	stdin = iota
	stdout
	stderr
)

// descriptor returns the file descriptor that a name stands for, itself or through symbolic links, or -1.
func (c *Call) descriptor(name string) int {
	const longestChain = 40
	for dir, links := c.Dir, 0; links < longestChain; links++ {
		if name = path.Clean(name); !path.IsAbs(name) {
			name = path.Join(dir, name)
		}
		if descriptor := namedDescriptor(name); descriptor >= 0 {
			return descriptor
		}
		target, err := os.Readlink(name)
		if err != nil {
			break
		}
		dir, name = path.Dir(name), target
	}
	return -1
}

// namedDescriptor returns the file descriptor of a path such as /dev/stdout or /dev/fd/1, or -1.
func namedDescriptor(name string) int {
	switch name {
	case "/dev/stdin":
		return stdin
	case "/dev/stdout":
		return stdout
	case "/dev/stderr":
		return stderr
	}
	for _, folder := range []string{"/dev/fd/", "/proc/self/fd/"} {
		if digits, found := strings.CutPrefix(name, folder); found {
			if number, err := strconv.ParseUint(digits, 10, 31); err == nil {
				return int(number)
			}
		}
	}
	return -1
}

// IsStdin reports whether a name, such as /dev/stdin or /dev/fd/0, stands for the call's standard input.
func (c *Call) IsStdin(name string) bool { return c.descriptor(name) == stdin }

// OutputStream returns the call's stream that a name such as /dev/stdout or /dev/fd/2 stands for, or nil.
func (c *Call) OutputStream(name string) io.Writer {
	switch c.descriptor(name) {
	case stdout:
		return c.Stdout
	case stderr:
		return c.Stderr
	}
	return nil
}

// Path resolves a file name against the call's working directory. Under a runner, the name of a stream gives a
// temporary file that stands for it; the methods below need none.
func (c *Call) Path(name string) string {
	if c.StreamFile != nil {
		if descriptor := c.descriptor(name); descriptor >= 0 {
			return c.StreamFile(descriptor)
		}
	}
	if c.Dir == "" || filepath.IsAbs(name) {
		return name
	}
	// Join would cancel a ".." against a folder that is a link or is missing, and drop the slash that demands a folder.
	if slashed := filepath.ToSlash(name); strings.Contains("/"+slashed+"/", "/../") || strings.HasSuffix(slashed, "/") {
		return c.Dir + string(filepath.Separator) + name
	}
	return filepath.Join(c.Dir, name)
}

// Open opens a file that the call names, or its standard input, for reading.
func (c *Call) Open(name string) (io.ReadCloser, error) {
	if c.IsStdin(name) {
		return io.NopCloser(c.Stdin), nil
	}
	return os.Open(c.Path(name))
}

// ReadFile returns the contents of a file that the call names, or the rest of its standard input.
func (c *Call) ReadFile(name string) ([]byte, error) {
	if c.IsStdin(name) {
		return io.ReadAll(c.Stdin)
	}
	return os.ReadFile(c.Path(name))
}

// Create creates or empties a file that the call names. Closing one of the call's streams leaves it open.
func (c *Call) Create(name string) (io.WriteCloser, error) {
	if stream := c.OutputStream(name); stream != nil {
		return borrowed{stream}, nil
	}
	return os.Create(c.Path(name))
}

// WriteFile writes data to a file that the call names, or to one of its streams.
func (c *Call) WriteFile(name string, data []byte) error {
	if stream := c.OutputStream(name); stream != nil {
		_, err := stream.Write(data)
		return err
	}
	return os.WriteFile(c.Path(name), data, 0o666)
}

type borrowed struct{ io.Writer }

func (borrowed) Close() error { return nil }
