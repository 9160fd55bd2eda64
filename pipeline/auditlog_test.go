package pipeline_test

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/dynamic"

	"github.com/admitsim/admitsim/pipeline"
)

type writerFunc func([]byte)

func (f writerFunc) Write(data []byte) (int, error) {
	f(data)
	return len(data), nil
}

func listTimes(t *testing.T, apps dynamic.ResourceInterface, times int) {
	t.Helper()
	for range times {
		_, err := apps.List(t.Context(), metav1.ListOptions{})
		require.NoError(t, err)
	}
}

func TestAnAuditWriterThatBlocksStopsNobody(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		release, writes := make(chan struct{}), 0
		cluster, apps := openCluster(t, withApps(t), pipeline.AuditLog(writerFunc(func([]byte) { <-release; writes++ })))
		start := time.Now()
		listTimes(t, apps, 5)
		assert.Equal(t, time.Second, time.Since(start), "only the first request waits")

		err := cluster.Close()
		assert.ErrorAs(t, err, new(*pipeline.AuditLogError))
		assert.ErrorContains(t, err, "the log lacks 5 of the events")
		close(release)
		synctest.Wait()
		assert.Equal(t, 1, writes, "no write begins after Close")
	})
}

func TestAnAuditWriterThatRecoversMissesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		release, log := make(chan struct{}), &strings.Builder{}
		cluster, apps := openCluster(t, withApps(t), pipeline.AuditLog(writerFunc(func(line []byte) { <-release; log.Write(line) })))
		listTimes(t, apps, 5)
		close(release)
		synctest.Wait()
		listTimes(t, apps, 1)
		assert.Equal(t, 6, strings.Count(log.String(), "\n"), "requests wait for their events again")
		assert.NoError(t, cluster.Close())
	})
}

func TestTheEventsThatWaitForAnAuditWriterAreBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		release, written := make(chan struct{}), 0
		cluster, apps := openCluster(t, withApps(t), pipeline.AuditLog(writerFunc(func(line []byte) { <-release; written += len(line) })))
		for range 20 {
			_, err := apps.Get(t.Context(), strings.Repeat("x", 1<<18), metav1.GetOptions{}) // an event has the name four times
			require.Error(t, err)
		}
		close(release)
		assert.ErrorAs(t, cluster.Close(), new(*pipeline.AuditLogError))
		assert.InDelta(t, 15<<20, written, 1<<20)
	})
}

func TestAnAuditWriterMayCallTheCluster(t *testing.T) {
	var (
		cluster *pipeline.Cluster
		seen    []int
	)
	cluster, apps := openCluster(t, withApps(t), pipeline.AuditLog(writerFunc(func([]byte) { seen = append(seen, len(cluster.History())) })))
	_, err := apps.Create(t.Context(), object(t, app("{name: web}")), metav1.CreateOptions{})
	require.NoError(t, err)
	listTimes(t, apps, 1)
	require.NoError(t, cluster.Close())
	assert.Equal(t, []int{0, 1}, seen)
}
