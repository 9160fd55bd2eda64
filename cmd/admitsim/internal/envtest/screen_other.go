//go:build !unix

package envtest

import "os"

// isDiscarded takes the console for NUL too, which Windows describes alike. Either way the line goes to the console.
func isDiscarded(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}

func openScreen() (*os.File, error) { return os.OpenFile("CONOUT$", os.O_RDWR, 0) }
