package atomicfile

import (
	"errors"
	"io/fs"
)

// A FileInfo on Windows tells of neither links nor owners, so an existing file is always written in place.

func hasOtherNames(fs.FileInfo) bool { return true }

func copyOwner(string, fs.FileInfo) error { return errors.ErrUnsupported }
