//go:build unix

package safefile

import (
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestFailedWriteChangesNothing(t *testing.T) {
	inFolderWith(t, map[string]string{"earlier": "report 1"})
	var limit syscall.Rlimit
	require.NoError(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: limit.Max}))
	large := []byte(strings.Repeat("report", 1<<20))
	errEarlier, errNew := report("earlier").Write(large), report("new").Write(large)
	require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))

	assert.EqualError(t, errEarlier, "writing earlier: file too large")
	assert.EqualError(t, errNew, "writing new: file too large")
	assertHolds(t, "earlier", "report 1")
	left, err := os.ReadDir(".")
	require.NoError(t, err)
	assert.Len(t, left, 1)
}
