//go:build unix

package testscript_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lithe/lithe/testscript"
)

const litConfig = `import lit.formats
config.name = "theirs"
config.test_format = lit.formats.ShTest()
`

func hasLit() bool {
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		for _, name := range []string{"lit", "lit-[0-9]*", "llvm-lit"} {
			if found, _ := filepath.Glob(filepath.Join(dir, name)); found != nil {
				return true
			}
		}
	}
	return false
}

func TestLitSuites(t *testing.T) {
	t.Parallel()
	if !hasLit() {
		t.Skip("needs lit on PATH")
	}
	testscript.Run(t, "testdata/lit", unruly())
}

func TestLitSuiteWithoutPython(t *testing.T) {
	p := newProject(t, map[string]string{"lit.cfg.py": litConfig})
	p.env = []string{"PATH=" + p.dir}
	if status := p.run(t.Context()); status != 2 || !strings.Contains(p.out.String(), "'python3': command not found") {
		t.Errorf("exit status %d:\n%s", status, &p.out)
	}
}

// stubLit is just enough of a lit package to find no tests, and a launcher that alone knows where it is.
var stubLit = map[string]string{
	"lit.cfg.py":               "",
	".hidden/lit/__init__.py":  "",
	".hidden/lit/formats.py":   "",
	".hidden/lit/discovery.py": "def getTests(*args): print('the stub looks for tests'); return None, []",
	".hidden/lit/LitConfig.py": "class LitConfig: numErrors = 0; parallelism_groups = {}",
	".hidden/bin/lit-99":       "#!/bin/sh\nPYTHONPATH=${0%/bin/*} exec python3 \"$1/lit.cfg\"\n",
}

func TestLitPackageIsFoundFromItsLauncher(t *testing.T) {
	p := newProject(t, stubLit)
	if exec.Command("python3", "-E", "-c", "import importlib.util as u; assert not u.find_spec('lit')").Run() != nil {
		t.Skip("needs a Python that lacks the lit package")
	}
	bin := filepath.Join(p.dir, ".hidden", "bin")
	p.check(os.Chmod(filepath.Join(bin, "lit-99"), 0o777))
	p.env = []string{"HOME=" + os.Getenv("HOME"), "PATH=" + bin + ":" + os.Getenv("PATH")}
	p.run(t.Context())
	expectText(t, p.out.String(), "the stub looks for tests", "no tests in")
}
