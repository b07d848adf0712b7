package engine

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/lithe/lithe/testscript/internal/process"
	"github.com/lithe/lithe/testscript/internal/script"
	"github.com/lithe/lithe/testscript/tool"
)

// readArchive fails for an archive that testscript would misread, or pass without having run anything.
func readArchive(path string) ([]byte, error) {
	source, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if bytes.HasPrefix(source, []byte("\ufeff")) {
		return nil, errors.New("the archive starts with a byte order mark; save it without one")
	}
	if err := script.CheckEncoding(source); err != nil {
		return nil, err
	}
	archive := txtar.Parse(source)
	if err := checkFileNames(archive); err != nil {
		return nil, err
	}
	for line := range bytes.Lines(archive.Comment) {
		if line = bytes.TrimSpace(line); len(line) > 0 && line[0] != '#' {
			return source, nil
		}
	}
	return nil, errors.New("the archive has no commands before its first file")
}

// checkFileNames refuses a file that would overwrite another of the archive, or one of the user's.
func checkFileNames(archive *txtar.Archive) error {
	seen := map[string]bool{}
	line := 1 + bytes.Count(archive.Comment, []byte("\n"))
	for _, file := range archive.Files {
		name := filepath.Clean(strings.TrimPrefix(file.Name, "$WORK/"))
		switch {
		case !filepath.IsLocal(name):
			return errorAt(line, "'%s' would be outside the script's folder", file.Name)
		case seen[name]:
			return errorAt(line, "'%s' occurs more than once", file.Name)
		}
		seen[name] = true
		line += 1 + bytes.Count(file.Data, []byte("\n"))
	}
	return nil
}

// checkNegatedExecs refuses `! exec TOOL` where no program has the tool's name. testscript would take the missing
// program for the failure that "!" expects.
func (job *txtarJob) checkNegatedExecs(source []byte, call *tool.Call) error {
	commands := string(txtar.Parse(source).Comment)
	if strings.Contains(commands, "PATH=") {
		return nil // The script decides where its programs are.
	}
	for i, line := range strings.Split(commands, "\n") {
		words := strings.Fields(line)
		if len(words) < 3 || words[0] != "!" || words[1] != "exec" {
			continue
		}
		name := words[2]
		_, isTool := job.Commands[name]
		if _, err := process.Find(&tool.Call{Name: name, Env: call.Env}); isTool && err != nil {
			return errorAt(i+1, "'%s' is a tool, and no program on PATH; leave out 'exec'", name)
		}
	}
	return nil
}

func errorAt(line int, format string, args ...any) error {
	return &script.Error{Line: line, Column: 1, Err: fmt.Errorf(format, args...)}
}
