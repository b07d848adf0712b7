//go:build unix

package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"strings"
	"syscall"
	"testing"
)

func check(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func expect(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s holds %q (%v), want %q", path, got, err, want)
	}
}

// start enters a new folder that holds "file".
func start(t *testing.T, mode fs.FileMode) {
	t.Chdir(t.TempDir())
	check(t, os.WriteFile("file", []byte("old text"), 0o600), os.Chmod("file", mode))
}

func TestRefusesAReadOnlyFile(t *testing.T) {
	start(t, 0o444)
	if err := Write("file", nil); !errors.Is(err, fs.ErrPermission) {
		t.Errorf("got %v", err)
	}
	expect(t, "file", "old text")
}

func TestKeepsModeAndOwner(t *testing.T) {
	start(t, 0o751)
	owner := os.Getuid()
	if owner == 0 {
		owner = 1234
		check(t, os.Chown("file", owner, -1))
	}
	check(t, Write("file", []byte("new")))
	expect(t, "file", "new")
	info, err := os.Stat("file")
	check(t, err)
	if got := int(info.Sys().(*syscall.Stat_t).Uid); info.Mode() != 0o751 || got != owner {
		t.Errorf("mode %v, owner %d", info.Mode(), got)
	}
}

func TestKeepsHardLinks(t *testing.T) {
	start(t, 0o644)
	check(t, os.Link("file", "other"))
	for _, text := range []string{"a text longer than the old", "short"} {
		check(t, Write("file", []byte(text)))
		expect(t, "other", text)
	}
}

func TestFollowsDanglingLinks(t *testing.T) {
	start(t, 0o644)
	check(t, os.MkdirAll("a/b", 0o777), os.Symlink("a/b", "short"), os.Symlink("../target", "a/b/link"))
	for _, text := range []string{"made", "replaced"} {
		check(t, Write("short/link", []byte(text)))
		expect(t, "a/target", text)
	}
}

func TestWritesInAReadOnlyFolder(t *testing.T) {
	start(t, 0o644)
	check(t, os.Chmod(".", 0o555), Write("file", []byte("new")), os.Chmod(".", 0o755))
	expect(t, "file", "new")
}

func TestErrorsNameTheUsersPath(t *testing.T) {
	start(t, 0o644)
	check(t, os.Symlink("loop", "loop"), Write(os.DevNull, []byte("gone")))
	for _, path := range []string{"missing/file", "loop", "."} {
		if err := Write(path, nil); err == nil || !strings.Contains(err.Error(), " "+path+": ") {
			t.Errorf("%s: got %v", path, err)
		}
	}
}
