package main

import (
	"bytes"
	"os"
	"testing"
)

func TestGeneratedFilesAreCurrent(t *testing.T) {
	text, err := os.ReadFile("../../intrinsics.txt")
	if err != nil {
		t.Fatal(err)
	}
	files, err := generate(string(text))
	if err != nil || len(files) == 0 {
		t.Fatalf("%d files: %v", len(files), err)
	}
	for name, want := range files {
		if got, err := os.ReadFile("../../" + name); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s differs from what intrinsics.txt says; run go generate ./ir/intrinsic", name)
		}
	}
}

func TestAnUnknownLineIsAnError(t *testing.T) {
	const want = `intrinsics.txt:2: cannot read this "spel" line`
	if _, err := generate("# comment\nspel FAdd\n"); err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}
