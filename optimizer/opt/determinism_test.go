package opt_test

import (
	"io"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lithe/lithe/optimizer/opt"
	"github.com/lithe/lithe/target/amdgpu"
	"github.com/lithe/lithe/testscript/tool"
)

// Every module of the test suite must come out of -O3 valid, and the same on any number of jobs and without the
// analysis cache.
func TestOutputDependsOnNeitherJobsNorCache(t *testing.T) {
	run := func(args ...string) (string, int) {
		var out strings.Builder
		status := opt.New(amdgpu.Backend{})(t.Context(), &tool.Call{
			Name: "opt", Args: append(args, "-S"), Stdout: &out, Stderr: io.Discard,
		})
		return out.String(), status
	}
	modules := 0
	err := filepath.WalkDir("../../tests/Transforms", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".ll" {
			return err
		}
		if _, status := run(path); status != 0 {
			return nil // It is several modules in one file.
		}
		modules++
		want, status := run("-O3", "-j1", "-verify-each", path)
		if status != 0 {
			t.Errorf("%s: -O3 exits with %d", path, status)
		}
		for _, flag := range []string{"-j8", "-disable-analysis-cache"} {
			if got, _ := run("-O3", flag, path); got != want {
				t.Errorf("%s: %s changes the output", path, flag)
			}
		}
		return nil
	})
	if err != nil || modules == 0 {
		t.Fatalf("%d modules were read: %v", modules, err)
	}
}
