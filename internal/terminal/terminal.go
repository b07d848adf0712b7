// Package terminal tells a terminal from a pipe or a file.
package terminal

import (
	"errors"
	"io"
	"os"

	"golang.org/x/term"
)

// Is reports whether w writes to a terminal.
func Is(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// ErrBitcode is what a tool says when it is asked to write bitcode to a terminal.
var ErrBitcode = errors.New("bitcode would garble this terminal: write it to a file with -o, or pass -f")
