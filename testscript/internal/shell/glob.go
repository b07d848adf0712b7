package shell

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/lithe/lithe/testscript/internal/filename"
)

// glob returns absolute paths. In pattern, whatever must match literally is protected.
// Unlike [filepath.Glob] it leaves ".." to the system, and passes over hidden names at every level.
func (s *Shell) glob(pattern string) []string {
	if pattern == "" {
		return nil
	}
	if !filepath.IsAbs(Reveal(pattern)) {
		pattern = Protect(s.Dir) + "/" + pattern
	}
	pattern = strings.ReplaceAll(pattern, Protect(string(filepath.Separator)), "/")
	root, rest, _ := strings.Cut(pattern, "/")
	paths := []string{Reveal(root) + string(filepath.Separator)}
	for element := range strings.SplitSeq(rest, "/") {
		var matches []string
		for _, folder := range paths {
			matches = append(matches, globIn(folder, element)...)
		}
		paths = matches
	}
	return paths
}

// globIn returns the paths in a folder that match one element of a pattern.
func globIn(folder, element string) (paths []string) {
	if !strings.ContainsAny(element, "*?[") {
		// After a final slash the element is empty, and the path exists only if it is a folder's.
		path := filename.In(folder, Reveal(element))
		if _, err := os.Lstat(path); err != nil {
			return nil
		}
		return []string{path}
	}
	pattern := forMatch(element)
	entries, _ := os.ReadDir(folder) // Nothing matches in a file, or in a folder that cannot be read.
	for _, entry := range entries {
		name := entry.Name()
		isHidden := name[0] == '.' && pattern[0] != '.'
		// A malformed pattern stays literal, like one that matches nothing.
		if matches, _ := filepath.Match(pattern, name); matches && !isHidden {
			paths = append(paths, filename.In(folder, name))
		}
	}
	return paths
}

// forMatch spells one element of a pattern as [filepath.Match] reads it.
func forMatch(element string) string {
	element = strings.ReplaceAll(element, "[!", "[^")
	for _, special := range []string{"*", "?", "["} {
		element = strings.ReplaceAll(element, Protect(special), "["+special+"]")
	}
	return strings.ReplaceAll(Reveal(element), `\`, `\\`)
}
