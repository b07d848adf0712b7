//go:build unix

package atomicfile

import (
	"io/fs"
	"os"
	"syscall"
)

func hasOtherNames(file fs.FileInfo) bool { return file.Sys().(*syscall.Stat_t).Nlink > 1 }

func copyOwner(path string, from fs.FileInfo) error {
	owner := from.Sys().(*syscall.Stat_t)
	return os.Chown(path, int(owner.Uid), int(owner.Gid))
}
