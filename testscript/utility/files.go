package utility

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/lithe/lithe/testscript/tool"
)

func mkdir(_ context.Context, call *tool.Call) int {
	letters, folders, err := letterFlags(call.Args, "p")
	if err != nil {
		return fail(call, 2, "%v", err)
	}
	if len(folders) == 0 {
		return fail(call, 2, "missing operand")
	}
	create, status := os.Mkdir, 0
	if letters != "" {
		create = os.MkdirAll
	}
	for _, folder := range folders {
		if err := create(call.Path(folder), 0o777); err != nil {
			status = fail(call, 1, "%v", err)
		}
	}
	return status
}

func remove(_ context.Context, call *tool.Call) int {
	letters, names, err := letterFlags(call.Args, "frR")
	if err != nil {
		return fail(call, 2, "%v", err)
	}
	force, recursive := strings.Contains(letters, "f"), strings.ContainsAny(letters, "rR")
	if len(names) == 0 && !force {
		return fail(call, 2, "missing operand")
	}
	status := 0
	for _, name := range names {
		// Joined to the working directory, these would name that directory or its parent.
		if base := filepath.Base(name); base == "." || base == ".." {
			status = fail(call, 1, "refusing to remove '%s'", name)
			continue
		}
		info, err := os.Lstat(call.Path(name))
		switch {
		case force && errors.Is(err, fs.ErrNotExist):
			continue
		case err == nil && info.IsDir() && !recursive:
			err = errors.New(name + " is a directory")
		case err == nil:
			err = os.RemoveAll(call.Path(name))
		}
		if err != nil {
			status = fail(call, 1, "%v", err)
		}
	}
	return status
}
