package calculator_test

import (
	"testing"

	"github.com/lithe/lithe/examples/calculator"
	"github.com/lithe/lithe/filecheck"
	"github.com/lithe/lithe/testscript"
)

func Test(t *testing.T) {
	testscript.Run(t, "testdata", testscript.Tools{"calc": calculator.Main, "FileCheck": filecheck.Main})
}
