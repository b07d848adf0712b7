package main

import (
	"testing"

	"github.com/lithe/lithe/testscript"
	"github.com/lithe/lithe/tools/toolbox"
)

func Test(t *testing.T) { testscript.Run(t, "testdata", toolbox.InProcess(plugin)) }
