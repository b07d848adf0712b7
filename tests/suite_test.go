// Package tests runs every test file under this folder. To add a test, add a file.
package tests

import (
	"flag"
	"testing"

	"github.com/lithe/lithe/testscript"
	"github.com/lithe/lithe/tools/toolbox"
)

var update = flag.Bool("update", false, "write the checks of generated tests again")

func Test(t *testing.T) {
	if *update {
		testscript.Update(t, ".", toolbox.InProcess())
		return
	}
	testscript.Run(t, ".", toolbox.InProcess())
}
