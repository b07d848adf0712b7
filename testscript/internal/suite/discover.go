package suite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lithe/lithe/testscript/internal/filename"
)

// Options is what discovery takes from the user.
type Options struct {
	Dir      string   // the working directory, absolute
	Env      []string // the user's environment
	Params   []string // -D: name or name=value
	Path     []string // --path: folders in front of PATH
	Warnings io.Writer
}

// Discover returns the tests at or under the given paths, each once, in the order of their full names.
// Once they have run, release lets lit's configuration clean up after itself. It is nil with an error.
func Discover(ctx context.Context, paths []string, options Options) (tests []*Test, release func(), err error) {
	d := discovery{Options: options, settings: map[string]*settings{}}
	var empty []string
	for _, name := range paths {
		before := len(d.tests) + len(d.litInputs)
		if err := d.add(name); err != nil {
			return nil, nil, err
		}
		if len(d.tests)+len(d.litInputs) == before {
			empty = append(empty, name)
		}
	}
	tellApart(d.unnamed)
	release = func() {}
	if len(d.litInputs) > 0 {
		if tests, release, err = discoverWithLit(ctx, d.litInputs, options); err != nil {
			return nil, nil, err
		}
		d.tests = append(d.tests, tests...)
	}
	options.warnOfEmpty(empty, d.tests)
	slices.SortFunc(d.tests, func(a, b *Test) int {
		return cmp.Or(cmp.Compare(a.Suite.Name, b.Suite.Name), cmp.Compare(a.Name, b.Name),
			cmp.Compare(a.Path, b.Path))
	})
	seen := make(map[string]bool, len(d.tests))
	return slices.DeleteFunc(d.tests, func(t *Test) bool {
		// lit has removed its own repeats, and may give one file to several suites.
		repeated := seen[t.Path] && t.Config.Lit == nil
		seen[t.Path] = true
		return repeated
	}), release, nil
}

// warnOfEmpty names the paths that hold no test. If nothing else does either, that is the caller's error.
func (o Options) warnOfEmpty(paths []string, found []*Test) {
	if o.Warnings == nil || len(found) == 0 {
		return
	}
	for _, path := range paths {
		_, _ = fmt.Fprintf(o.Warnings, "warning: no tests in %q\n", path)
	}
}

type discovery struct {
	Options
	settings  map[string]*settings // by folder
	tests     []*Test
	unnamed   []*Suite // those that are named after their folders
	litInputs []string
}

// folder is a folder of a suite, with the configuration so far.
type folder struct {
	suite  *Suite
	dir    string
	config *Config
}

func (d *discovery) add(name string) error {
	target := filename.Absolute(d.Dir, name)
	info, statErr := os.Stat(target)
	dir := target
	if statErr != nil || !info.IsDir() {
		dir = filepath.Dir(target)
	}
	configured, isLit, err := d.ancestors(dir)
	switch {
	case err != nil:
		return err
	case isLit:
		// lit maps a path in the build tree to the source tree, so it need not exist.
		d.litInputs = append(d.litInputs, target)
		return nil
	case errors.Is(statErr, fs.ErrNotExist):
		return fmt.Errorf("'%s': no such file or folder", name)
	case statErr != nil:
		return statErr
	case !info.IsDir() && !info.Mode().IsRegular(): // Reading a pipe or a device may never end.
		return fmt.Errorf("'%s' is neither a plain file nor a folder", name)
	}
	outermost := &settings{dir: dir}
	if len(configured) > 0 {
		outermost = configured[len(configured)-1]
	}
	f := d.newSuite(outermost.dir, outermost.Name)
	for _, s := range slices.Backward(configured) {
		f.config = s.over(f.config, d.Env)
	}
	f.dir = dir
	if err := f.refuseLocalConfigs(len(configured) > 0); err != nil {
		return err
	}
	if info.IsDir() {
		return d.walk(f, []fs.FileInfo{info})
	}
	d.addTest(f, d.withFlags(f.config), filepath.Base(target))
	return nil
}

// ancestors returns the configuration files from dir up to the suite's root: the nearest that gives a name,
// or else the outermost. If lit's configuration is nearer than any of them, the suite is lit's.
func (d *discovery) ancestors(dir string) (configured []*settings, isLit bool, err error) {
	for {
		s, err := d.settingsIn(dir)
		if err != nil {
			return nil, false, err
		}
		if s != nil {
			configured = append(configured, s)
		} else if len(configured) == 0 && isLitRoot(dir) {
			return nil, true, nil
		}
		if s != nil && s.Name != "" || filepath.Dir(dir) == dir {
			return configured, false, nil
		}
		dir = filepath.Dir(dir)
	}
}

// settingsIn returns nil for a folder with no configuration file.
func (d *discovery) settingsIn(dir string) (s *settings, err error) {
	s, known := d.settings[dir]
	if !known && exists(filepath.Join(dir, ConfigFile)) {
		s, err = readSettings(dir)
	}
	d.settings[dir] = s
	return s, err
}

func isLitRoot(dir string) bool {
	names := []string{"lit.cfg.py", "lit.site.cfg.py", "lit.cfg", "lit.site.cfg"}
	return slices.ContainsFunc(names, func(name string) bool { return exists(filepath.Join(dir, name)) })
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func (d *discovery) newSuite(root, name string) folder {
	suite := &Suite{Name: cmp.Or(name, filepath.Base(root)), Root: root}
	if name == "" {
		d.unnamed = append(d.unnamed, suite)
	}
	return folder{suite, root, defaultConfig(d.Env)}
}

// withFlags applies --path and -D, which outrank every file.
func (d *discovery) withFlags(config *Config) *Config {
	c := *config
	c.Env = prependPath(c.Env, d.Dir, d.Path)
	c.Features = slices.Concat(c.Features, d.Params)
	for _, param := range d.Params {
		name, value, _ := strings.Cut(param, "=")
		c.substitute("%{"+name+"}", value)
	}
	return &c
}

// walk adds the tests under a folder. above holds the folders on the way to it, to stop a loop of links.
func (d *discovery) walk(f folder, above []fs.FileInfo) error {
	entries, err := os.ReadDir(f.dir)
	if err != nil {
		return err
	}
	config := d.withFlags(f.config)
	for _, entry := range entries {
		name := entry.Name()
		if name[0] == '.' || name == ConfigFile || config.excludes(name) {
			continue
		}
		isTest := slices.ContainsFunc(config.Suffixes, func(suffix string) bool {
			return strings.HasSuffix(name, suffix)
		})
		switch info := unlessPlainFile(f.dir, entry); {
		case info != nil:
			isAbove := slices.ContainsFunc(above, func(a fs.FileInfo) bool { return os.SameFile(a, info) })
			if info.IsDir() && !isAbove {
				err = d.descend(f, name, append(above, info))
			}
		case slices.Contains(localConfigs, name):
			err = unreadConfig(filepath.Join(f.dir, name))
		case isTest:
			d.addTest(f, config, name)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// unlessPlainFile describes what an entry is, or links to. It returns nil for a plain file, and for a dangling link,
// which must not vanish from the results.
func unlessPlainFile(dir string, entry fs.DirEntry) fs.FileInfo {
	if entry.Type().IsRegular() {
		return nil
	}
	info, err := os.Stat(filepath.Join(dir, entry.Name()))
	if err != nil || info.Mode().IsRegular() {
		return nil
	}
	return info
}

// localConfigs are the names of lit's configuration for one folder.
var localConfigs = []string{"lit.local.cfg", "lit.local.cfg.py"}

// unreadConfig is an error, since such a file may add tests or change what they do.
func unreadConfig(path string) error {
	return &FileError{path, 1, 1, "this file is not read, since no lit.cfg.py configures its suite; add one, " +
		"or say the same in " + ConfigFile + " and list the file under 'excludes'"}
}

// refuseLocalConfigs looks in the folder and above it, as far as the suite's root if that is known.
func (f folder) refuseLocalConfigs(hasRoot bool) error {
	for dir := f.dir; ; dir = filepath.Dir(dir) {
		for _, name := range localConfigs {
			if path := filepath.Join(dir, name); !f.config.excludes(name) && exists(path) {
				return unreadConfig(path)
			}
		}
		if hasRoot && dir == f.suite.Root || filepath.Dir(dir) == dir {
			return nil
		}
	}
}

func (d *discovery) descend(f folder, name string, above []fs.FileInfo) error {
	f.dir = filepath.Join(f.dir, name)
	s, err := d.settingsIn(f.dir)
	switch {
	case err != nil:
		return err
	case s != nil:
		if s.Name != "" {
			f = d.newSuite(f.dir, s.Name)
		}
		f.config = s.over(f.config, d.Env)
	case isLitRoot(f.dir):
		d.litInputs = append(d.litInputs, f.dir)
		return nil
	}
	return d.walk(f, above)
}

func (d *discovery) addTest(f folder, config *Config, name string) {
	file := filepath.Join(f.dir, name)
	relative := strings.TrimPrefix(file[len(f.suite.Root):], string(filepath.Separator))
	test := &Test{Suite: f.suite, Name: filepath.ToSlash(relative), Path: file, Dir: f.dir, Config: config}
	d.tests = append(d.tests, test)
}

func (c *Config) excludes(name string) bool {
	return slices.ContainsFunc(c.Excludes, func(pattern string) bool {
		matches, _ := path.Match(pattern, name) // Checked when the configuration was read.
		return matches
	})
}
