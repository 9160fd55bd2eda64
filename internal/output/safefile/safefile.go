// Package safefile is the one way in which admitsim writes a file. A write is whole or does
// not happen, and replaces nothing but an empty file or an earlier one of the same kind.
package safefile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
)

// headSize is how much of a file is read to recognise it.
const headSize = 8 << 20

// A File is a place to write to, and what may be replaced there.
type File struct {
	Path string
	// Foreign says why a file that starts with head is not ours to replace, as in "is not
	// an LCOV report". It returns "" for one that is.
	Foreign func(head []byte) string
	// Inputs are the files that the run reads.
	Inputs []string
	// Remedy ends a refusal, as in "give --out another path".
	Remedy string
	// Private is for credentials: only the owner can read them, and no link, pipe or
	// device leads them elsewhere.
	Private bool
}

// Marked returns a Foreign for the files that match a regular expression. what has its article.
func Marked(what, mark string) func([]byte) string {
	return func(head []byte) string {
		if regexp.MustCompile(mark).Match(head) {
			return ""
		}
		return "is not " + what
	}
}

// Check returns the refusal that Write would, so that a command can stop before its work.
func (f File) Check() error {
	why, err := f.objection()
	if why != "" {
		return fmt.Errorf("will not overwrite %s, which %s; %s", f.Path, why, f.Remedy)
	}
	return f.failure(err)
}

func (f File) objection() (string, error) {
	if slices.ContainsFunc(f.Inputs, func(input string) bool { return Same(input, f.Path) }) {
		return "this run reads", nil
	}
	stat := os.Stat
	if f.Private {
		stat = os.Lstat
	}
	switch info, err := stat(f.Path); {
	case errors.Is(err, fs.ErrNotExist):
		return "", nil
	case err != nil:
		return "", err
	case info.Mode()&fs.ModeSymlink != 0:
		return "is a symbolic link", nil
	case isStream(info) && !f.Private:
		return "", nil
	case !info.Mode().IsRegular():
		return "is not a regular file", nil
	case info.Size() == 0: // as mktemp makes it
		return "", nil
	}
	file, err := os.OpenFile(f.Path, os.O_RDWR, 0) // a rename would get past a read-only mode
	if err != nil {
		return "", err
	}
	defer file.Close()
	head, err := io.ReadAll(io.LimitReader(file, headSize))
	if err != nil {
		return "", err
	}
	return f.Foreign(head), nil
}

// IsStream reports whether the file passes on what it is given, as /dev/stdout does wherever it leads.
func (f File) IsStream() bool {
	info, err := os.Stat(f.Path)
	return err == nil && isStream(info)
}

func isStream(info fs.FileInfo) bool {
	return info.Mode()&(fs.ModeNamedPipe|fs.ModeCharDevice) != 0 || standardStream(info) != nil
}

func standardStream(info fs.FileInfo) *os.File {
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if own, err := stream.Stat(); err == nil && os.SameFile(info, own) {
			return stream
		}
	}
	return nil
}

// Write puts data in the file. A link stays a link, and a file keeps its mode.
func (f File) Write(data []byte) error {
	if err := f.Check(); err != nil {
		return err
	}
	old, _ := os.Stat(f.Path) // nil for a new file
	if old != nil && isStream(old) {
		return f.failure(f.stream(old, data))
	}
	return f.failure(f.replace(old, data))
}

func (f File) stream(info fs.FileInfo, data []byte) error {
	if stream := standardStream(info); stream != nil {
		_, err := stream.Write(data)
		return err
	}
	return os.WriteFile(f.Path, data, 0)
}

func (f File) replace(old fs.FileInfo, data []byte) error {
	target, mode := Identity(f.Path), fs.FileMode(0o666)
	if f.Private || old != nil {
		mode = 0o600
	}
	temporary, err := os.OpenFile(filepath.Join(filepath.Dir(target), ".admitsim-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	defer os.Remove(temporary.Name())
	if _, err = temporary.Write(data); err == nil && old != nil && !f.Private {
		err = temporary.Chmod(old.Mode().Perm())
	}
	for _, finish := range []func() error{temporary.Sync, temporary.Close} {
		if failed := finish(); err == nil {
			err = failed
		}
	}
	if err != nil {
		return err
	}
	return os.Rename(temporary.Name(), target)
}

// Append opens a log, which only its owner can read if it is new.
func (f File) Append() (*os.File, error) {
	if err := f.Check(); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(f.Path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	return file, f.failure(err)
}

// failure names the user's path, where the system's error may name the temporary file.
func (f File) failure(err error) error {
	if err == nil {
		return nil
	}
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return fmt.Errorf("writing %s: %w", f.Path, err)
}
