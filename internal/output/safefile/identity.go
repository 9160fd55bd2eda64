package safefile

import (
	"os"
	"path/filepath"
	"runtime"
)

// maxLinks ends a chain of links that leads back to itself.
const maxLinks = 40

// Same reports whether two paths lead to one file, or would once it is written.
func Same(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil || errB == nil {
		return errA == nil && errB == nil && os.SameFile(infoA, infoB)
	}
	return Identity(a) == Identity(b)
}

// Shortest returns an identity as a path from the working folder, if it is below that.
func Shortest(identity string) string {
	if relative, err := filepath.Rel(Identity("."), identity); err == nil && filepath.IsLocal(relative) {
		identity = relative
	}
	return filepath.ToSlash(identity)
}

// Identity returns the absolute path, free of links, of a file that need not exist yet.
func Identity(path string) string {
	// Paths are joined by hand, since cleaning would take "link/.." away before the link is followed.
	// Windows itself cleans first, and has paths such as \dir and C:dir that no joining completes.
	if absolute, err := filepath.Abs(path); err == nil && runtime.GOOS == "windows" {
		path = absolute
	} else if dir, err := os.Getwd(); err == nil && !filepath.IsAbs(path) {
		path = dir + string(filepath.Separator) + path
	}
	for range maxLinks {
		dir, name := filepath.Split(path)
		resolved, err := filepath.EvalSymlinks(dir)
		if err != nil {
			return filepath.Clean(path)
		}
		path = filepath.Join(resolved, name)
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if path = target; !filepath.IsAbs(target) {
			path = resolved + string(filepath.Separator) + target
		}
	}
	return path
}
