package store

import (
	"net/http"
	"runtime"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/apiserver/pkg/apis/example"
	"k8s.io/apiserver/pkg/storage"
)

func TestForksAreApart(t *testing.T) {
	db := New()
	db.Swap("/t", "/t/a", 0, Bytes([]byte("first")))
	fork := db.Fork()
	fork.Swap("/t", "/t/a", Any, Bytes([]byte("fork's")))
	db.Swap("/t", "/t/b", 0, Bytes(nil))

	assert.Equal(t, "first", string(db.Get("/t/a").Data()))
	assert.Equal(t, "fork's", string(fork.Get("/t/a").Data()))
	assert.Nil(t, fork.Get("/t/b"))
}

func TestDeriveFollowsItsTable(t *testing.T) {
	builds := 0
	count := func(db *DB) int {
		n, err := Derive(db, "/t", func(entries []*Entry) (int, error) { builds++; return len(entries), nil })
		require.NoError(t, err)
		return n
	}
	db := New()
	db.Swap("/t", "/t/a", 0, Bytes(nil))
	fork := db.Fork()
	fork.Swap("/other", "/other/a", 0, Bytes(nil))
	assert.Equal(t, []int{1, 1, 1}, []int{count(fork), count(db), builds}, "a fork shares the value")

	fork.Swap("/t", "/t/b", 0, Bytes(nil))
	assert.Equal(t, []int{2, 1, 2}, []int{count(fork), count(db), builds}, "until it writes to the table")
}

func TestSlowWatcherIsToldWhatItMissed(t *testing.T) {
	f := newFixture(t)
	w, err := f.Watch(t.Context(), "/pods/", storage.ListOptions{Recursive: true, ResourceVersion: "1", Predicate: storage.Everything})
	require.NoError(t, err)
	create := func(i int) {
		require.NoError(t, f.Create(t.Context(), "/pods/ns/"+strconv.Itoa(i), &example.Pod{}, nil, 0))
	}
	create(0)
	require.Equal(t, watch.Added, (<-w.ResultChan()).Type)
	for i := range 3 * historyEvents { // while nobody reads
		create(i + 1)
	}

	next := 3
	for event := range w.ResultChan() {
		if event.Type == watch.Error {
			assert.EqualValues(t, http.StatusGone, event.Object.(*metav1.Status).Code)
			return
		}
		require.Equal(t, strconv.Itoa(next), event.Object.(*example.Pod).ResourceVersion)
		next++
	}
	require.Fail(t, "the watch ended with no error")
}

func TestTheHistoryKeepsNothingThatItDropped(t *testing.T) {
	db := New()
	write := func(times, size int) {
		for range times {
			db.Swap("/t", "/t/a", Any, Bytes(make([]byte, size)))
		}
	}
	write(historyEvents+2000, 100) // so that the array has room to spare
	write(1500, 500_000)
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	assert.Less(t, stats.HeapAlloc, uint64(2*historyBytes))
	runtime.KeepAlive(db)
}
