package main

import (
	"testing"

	"github.com/lithe/lithe/filecheck"
	"github.com/lithe/lithe/testscript"
)

func Test(t *testing.T) {
	testscript.Run(t, "testdata", testscript.Tools{"minigo": run, "FileCheck": filecheck.Main})
}
