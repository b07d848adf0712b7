// Package filename joins file names as the system does. Package filepath cancels ".." against the name before it,
// which leads to another folder if that name is a symbolic link.
package filename

import (
	"os"
	"path/filepath"
	"strings"
)

const separator = string(filepath.Separator)

// Absolute returns a clean path for the file that name stands for in the folder base, which is absolute.
// It resolves only the links that a ".." follows.
func Absolute(base, name string) string {
	if !filepath.IsAbs(name) {
		name = In(base, name)
	}
	volume := filepath.VolumeName(name)
	path := volume + separator
	for element := range strings.SplitSeq(filepath.ToSlash(name[len(volume):]), "/") {
		if element == ".." {
			path = followLink(path)
		}
		path = filepath.Join(path, element)
	}
	return path
}

// followLink returns path itself, unless it is a link to something.
func followLink(path string) string {
	if _, err := os.Readlink(path); err != nil {
		return path
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// In returns the path of name in a folder, and leaves both as they are written. An empty folder is the current one.
func In(folder, name string) string {
	if folder == "" || os.IsPathSeparator(folder[len(folder)-1]) {
		return folder + name
	}
	return folder + separator + name
}
