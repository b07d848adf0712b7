// Package atomicfile replaces files so that a reader, or a crash, sees the old contents or the new, never a mix.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces the file at path with data. It follows a symbolic link and keeps the file's permissions.
// A device or a pipe, such as /dev/null, is written in place.
func Write(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, err := os.Stat(path)
	exists := err == nil
	if exists && !old.Mode().IsRegular() {
		return os.WriteFile(path, data, 0o666)
	}
	temp := filepath.Join(filepath.Dir(path), ".lithe-"+rand.Text()+".tmp")
	err = os.WriteFile(temp, data, 0o666)
	if err == nil && exists {
		err = os.Chmod(temp, old.Mode().Perm())
	}
	if err == nil {
		err = os.Rename(temp, path)
	}
	if err == nil {
		return nil
	}
	_ = os.Remove(temp) // The first error is the one to report.
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		failure.Path = path // The user never named the temporary file.
	}
	return err
}
