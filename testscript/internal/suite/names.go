package suite

import (
	"path/filepath"
	"strings"
)

// tellApart lengthens the names that several suites have taken from their folders, as a/tests and b/tests do.
// Baselines, --xfail and reports know a test only by its full name.
func tellApart(suites []*Suite) {
	for length, clash := 2, true; clash; length++ {
		roots := map[string]map[string]bool{} // by name
		for _, s := range suites {
			if roots[s.Name] == nil {
				roots[s.Name] = map[string]bool{}
			}
			roots[s.Name][s.Root] = true
		}
		clash = false
		for _, s := range suites {
			folders := strings.Split(filepath.ToSlash(s.Root), "/")
			if len(roots[s.Name]) > 1 && length <= len(folders) {
				s.Name, clash = strings.Join(folders[len(folders)-length:], "/"), true
			}
		}
	}
}
