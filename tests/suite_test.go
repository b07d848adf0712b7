// Package tests runs every test file under this folder. To add a test, add a file.
package tests

import (
	"testing"

	"github.com/lithe/lithe/internal/toolbox"
	"github.com/lithe/lithe/testscript"
)

func Test(t *testing.T) {
	testscript.Run(t, ".", toolbox.InProcess())
}
