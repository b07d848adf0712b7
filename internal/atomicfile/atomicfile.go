// Package atomicfile replaces the contents of a user's file, and nothing else about it.
//
// Where it can, it renames a finished copy over the file, so that a reader or a crash sees the old contents or the
// new, never a mix. Where a new file could not stand for the old one, it writes in place.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// Namespace gives file names their meaning. A *tool.Call is one.
type Namespace interface {
	// OutputStream returns the stream that a name such as /dev/stdout stands for, or nil.
	OutputStream(name string) io.Writer
	Path(name string) string
}

// Save is [Write] for a name from a command line, which may stand for one of the command's streams.
func Save(names Namespace, name string, data []byte) error {
	if stream := names.OutputStream(name); stream != nil {
		_, err := stream.Write(data)
		return err
	}
	return Write(names.Path(name), data)
}

// Write makes data the contents of the file at path. It follows a symbolic link, even one that dangles, and keeps
// the file's mode, owner and hard links. It refuses a read-only file, but needs no right to write to the folder.
func Write(path string, data []byte) error {
	err := write(path, data)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		failure.Path = path // The user named neither a link's target nor the temporary file.
	}
	return err
}

func write(path string, data []byte) error {
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return replace(followLinks(path), data, nil)
	case err != nil:
		return err
	case !old.Mode().IsRegular():
		return os.WriteFile(path, data, 0o666) // A device or a pipe has no contents to keep.
	case old.Mode().Perm()&0o222 == 0:
		// The system would let the superuser write it, against the evident wish of its owner.
		return &fs.PathError{Op: "open", Path: path, Err: syscall.EACCES}
	}
	// Opening asks whether we may write the file, which a rename would not.
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	if hasOtherNames(old) || replace(followLinks(path), data, old) != nil {
		err = overwrite(file, old.Size(), data)
	}
	return errors.Join(err, file.Close())
}

// followLinks returns the name at the end of a chain of symbolic links, whether or not a file has that name.
func followLinks(path string) string {
	const longestChain = 255
	for range longestChain {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			folder, _ := filepath.Split(path)
			target = folder + target // Join would cancel a ".." against a folder that is itself a link.
		}
		path = target
	}
	return path
}

// replace renames a new file to path. The new file takes the mode and the owner of old, unless that is nil.
func replace(path string, data []byte, old fs.FileInfo) error {
	folder, _ := filepath.Split(path)
	temp, mode := folder+".lithe-"+rand.Text()+".tmp", fs.FileMode(0o666)
	if old != nil {
		mode = 0o600 // The contents may be private.
	}
	err := os.WriteFile(temp, data, mode)
	if err == nil && old != nil {
		err = errors.Join(copyOwner(temp, old), os.Chmod(temp, old.Mode()))
	}
	if err == nil {
		err = os.Rename(temp, path)
	}
	if err != nil {
		_ = os.Remove(temp) // The first error is the one to report.
	}
	return err
}

// overwrite writes in place. The file grows first, so that a full disk leaves the old contents whole.
func overwrite(file *os.File, oldSize int64, data []byte) error {
	shared := min(oldSize, int64(len(data)))
	if _, err := file.WriteAt(data[shared:], shared); err != nil {
		return errors.Join(err, file.Truncate(oldSize))
	}
	if _, err := file.WriteAt(data[:shared], 0); err != nil {
		return err
	}
	return file.Truncate(int64(len(data)))
}
