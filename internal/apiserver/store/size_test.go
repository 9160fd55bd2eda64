package store

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestWhatIsNotMeasuredWouldFit(t *testing.T) {
	random, data, refused := rand.New(rand.NewPCG(20, 1)), make([]byte, etcdRequestLimit), 0
	for range 2000 {
		key, expected, size := strings.Repeat("k", random.IntN(900)), random.Int64()>>random.IntN(70), len(data)-random.IntN(6000)
		want := checkTransaction(key, expected, data[:size])
		require.Equal(t, want, checkSize(key, expected, data[:size]), "a key of %d bytes and a value of %d", len(key), size)
		if want != nil {
			refused++
		}
	}
	require.InDelta(t, 1000, refused, 900, "both sorts are tried")
}
