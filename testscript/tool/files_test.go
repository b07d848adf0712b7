package tool_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lithe/lithe/testscript/tool"
)

func TestStreamsAndFiles(t *testing.T) {
	var stdout, stderr strings.Builder
	call := &tool.Call{Dir: t.TempDir(), Stdin: strings.NewReader("input"), Stdout: &stdout, Stderr: &stderr}
	for _, name := range []string{"/dev/stdout", "/dev/fd/2", "stdout"} {
		written := call.WriteFile(name, []byte("first "))
		file, err := call.Create(name)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := io.WriteString(file, "second"); errors.Join(written, err, file.Close()) != nil {
			t.Fatal(written, err)
		}
	}
	if stdout.String() != "first second" || stderr.String() != "first second" {
		t.Errorf("the streams hold %q and %q", &stdout, &stderr)
	}
	if data, _ := os.ReadFile(filepath.Join(call.Dir, "stdout")); string(data) != "second" {
		t.Errorf("the file holds %q", data)
	}
	if data, _ := call.ReadFile("/dev/./stdin"); string(data) != "input" {
		t.Errorf("standard input holds %q", data)
	}
}
