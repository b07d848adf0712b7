package shell

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/lithe/lithe/testscript/internal/process"
)

// redirectOperators are those that a RUN line may use. A leading 1 is implied.
var redirectOperators = []string{"<", ">", ">>", "2>", "2>>", "&>", "&>>", ">&"}

// redirect applies a stage's redirections from left to right.
func (s *Shell) redirect(st *stage) error {
	call := &st.call
	for _, r := range st.redirects {
		operator := strings.TrimPrefix(r.Operator, "1")
		namesDescriptor := operator == ">&" && strings.Trim(r.Target.Text, "0123456789-") == ""
		switch {
		case operator == ">&" && r.Target.Text == "1":
			continue
		case operator == "2>&" && r.Target.Text == "1":
			call.Stderr = call.Stdout
			continue
		case operator == ">&" && r.Target.Text == "2":
			call.Stdout = call.Stderr
			continue
		case namesDescriptor || !slices.Contains(redirectOperators, operator):
			return fmt.Errorf("unsupported redirect '%s%s'", r.Operator, r.Target.Text)
		}
		names, err := s.expand(r.Target)
		if err != nil {
			return err
		}
		if len(names) > 1 {
			return fmt.Errorf("'%s' matches several files, and a redirect takes one", r.Target.Text)
		}
		if operator == "<" {
			err = st.readFrom(names[0])
		} else {
			err = st.writeTo(names[0], operator)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (st *stage) readFrom(name string) (err error) {
	if !st.call.IsStdin(name) {
		st.call.Stdin, err = st.open(name, os.O_RDONLY)
	}
	return err
}

func (st *stage) writeTo(name, operator string) (err error) {
	var target io.Writer
	if target = st.call.OutputStream(name); target == nil {
		mode := os.O_TRUNC
		if strings.HasSuffix(operator, ">>") {
			mode = os.O_APPEND
		}
		if target, err = st.open(name, os.O_WRONLY|os.O_CREATE|mode); err != nil {
			return err
		}
	}
	switch operator {
	case ">", ">>":
		st.call.Stdout = target
	case "2>", "2>>":
		st.call.Stderr = target
	default:
		st.call.Stdout, st.call.Stderr = target, target
	}
	return nil
}

// open opens a file until the stage ends.
func (st *stage) open(name string, flags int) (*os.File, error) {
	call := st.call
	call.StreamFile = process.UnopenedDescriptor // The streams that a command does have were dealt with.
	path := call.Path(name)
	if name == "/dev/null" {
		path = os.DevNull
	}
	file, err := os.OpenFile(path, flags, 0o666)
	if err == nil {
		st.files = append(st.files, file)
	}
	return file, err
}
