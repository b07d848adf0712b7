package script

import (
	"cmp"
	"errors"
	"path/filepath"
	"strings"

	"github.com/lithe/lithe/testscript/internal/shell"
)

// expandPaths makes the built-in substitutions.
func (c *Context) expandPaths(text string) (string, error) {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(text, "%")
		out.WriteString(before)
		if !found {
			return out.String(), nil
		}
		value, length, err := c.builtin(after)
		if err != nil {
			return "", err
		}
		if text = after[length:]; length == 0 {
			out.WriteByte('%')
		}
		out.WriteString(shell.Protect(value))
	}
}

// builtin returns the value of the substitution whose name starts text, and the length of that name, or zero.
func (c *Context) builtin(text string) (value string, length int, err error) {
	switch {
	case text == "":
		return "", 0, nil
	case text[0] == 'T':
		return "", 0, errors.New("%T is not supported; make a folder with 'mkdir %t'")
	case strings.HasPrefix(text, "basename_t"):
		return filepath.Base(c.Source), len("basename_t"), nil
	case strings.HasPrefix(text, "/et"):
		value, err = c.Temp()
		return strings.ReplaceAll(value, `\`, `\\`), len("/et"), err
	case text[0] == '{':
		name, _, closed := strings.Cut(text[1:], "}")
		if value, err = c.braced(name); closed && value != "" {
			return value, len(name) + 2, err
		}
		return "", 0, err
	}
	length = 1
	if len(text) > 1 && (text[0] == '/' || text[0] == ':') {
		length = 2
	}
	if value, err = c.path(text[:length]); value == "" {
		length = 0
	}
	return value, length, err
}

// path gives the value of s, S, p or t, which / or : may precede. It is empty for any other name.
func (c *Context) path(name string) (path string, err error) {
	letter := strings.TrimLeft(name, "/:")
	switch letter {
	case "s":
		path = c.Source
	case "S", "p":
		path = cmp.Or(c.Home, filepath.Dir(c.Source))
	case "t":
		path, err = c.Temp()
	}
	switch strings.TrimSuffix(name, letter) {
	case "/":
		path = filepath.ToSlash(path)
	case ":":
		volume := filepath.VolumeName(path)
		path = strings.TrimPrefix(filepath.ToSlash(strings.TrimSuffix(volume, ":")+path[len(volume):]), "/")
	}
	return path, err
}

// braced gives the value of %{name}. It is empty for a name that is not built in.
func (c *Context) braced(name string) (string, error) {
	root := func(path string) string { return filepath.VolumeName(path) + string(filepath.Separator) }
	switch name {
	case "pathsep":
		return string(filepath.ListSeparator), nil
	case "fs-sep":
		return string(filepath.Separator), nil
	case "fs-src-root":
		return root(c.Source), nil
	case "fs-tmp-root":
		temp, err := c.Temp()
		return root(temp), err
	case "s:basename", "t:stem":
		return filepath.Base(c.Source), nil
	}
	name, modifier, _ := strings.Cut(name, ":")
	if modifier != "real" && modifier != "regex_replacement" {
		return "", nil
	}
	path, err := c.path(name)
	if path == "" || err != nil {
		return "", err
	}
	if modifier == "regex_replacement" {
		return strings.NewReplacer("@", `\@`, "&", `\&`).Replace(path), nil
	}
	if path, err = realPath(path); name[0] == '/' {
		path = filepath.ToSlash(path)
	}
	return path, err
}

// realPath resolves symbolic links in a path whose last element may not exist yet.
func realPath(path string) (string, error) {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved, nil
	}
	dir, err := filepath.EvalSymlinks(filepath.Dir(path))
	return filepath.Join(dir, filepath.Base(path)), err
}
