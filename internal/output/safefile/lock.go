package safefile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// longestWait is far more than anybody holds a lock for.
const longestWait = time.Minute

// Lock makes others wait who also read the file in order to write it. The lock is a file beside
// it, since a write puts a new file in its place.
func (f File) Lock(ctx context.Context) (unlock func(), err error) {
	dir, name := filepath.Split(Identity(f.Path))
	lock := filepath.Join(dir, "."+name+".lock")
	for {
		held, err := os.OpenFile(lock, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err == nil {
			return func() { _ = os.Remove(lock) }, held.Close()
		} else if !errors.Is(err, fs.ErrExist) {
			return nil, f.failure(err)
		}
		if info, err := os.Lstat(lock); err == nil && time.Since(info.ModTime()).Abs() > longestWait {
			return nil, fmt.Errorf("writing %s: another run has locked it; if that run was killed, remove %s", f.Path, lock)
		}
		select {
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-time.After(20 * time.Millisecond):
		}
	}
}
