package inorder_test

import (
	"context"
	"errors"
	"runtime"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/internal/output/inorder"
)

func TestResultsComeInTheOrderOfTheItems(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	secondDone := make(chan struct{})
	var got []int
	require.NoError(t, inorder.Each(t.Context(), []int{1, 2}, func(_ context.Context, n int) int {
		if n == 1 {
			<-secondDone
		} else {
			close(secondDone)
		}
		return n
	}, func(n int) error {
		got = append(got, n)
		return nil
	}))
	assert.Equal(t, []int{1, 2}, got)
}

func TestAFailureStopsTheWork(t *testing.T) {
	full, items := errors.New("the disk is full"), make([]int, 100_000)
	var worked atomic.Int64
	err := inorder.Each(t.Context(), items, func(context.Context, int) int64 { return worked.Add(1) }, func(int64) error { return full })
	require.ErrorIs(t, err, full)
	assert.Less(t, int(worked.Load()), len(items))
}
