package pipelinetest

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/admitsim/admitsim/internal/trace/explain"
	"github.com/admitsim/admitsim/pipeline"
)

// maxWrites bounds what a controller that retries can add to the output of a test.
const maxWrites = 10

// NewCluster returns a cluster that closes with the test.
//
// A client's request that could not be judged fails the test, since the client may have
// taken the answer for a denial. If the test fails for any reason, the clients' latest
// writes that were denied or pruned are printed, each with its explanation.
func NewCluster(t testing.TB, p *pipeline.Pipeline, opts ...pipeline.ClusterOption) *pipeline.Cluster {
	t.Helper()
	if p == nil {
		t.Fatal(mistake(errors.New("the pipeline is nil")))
	}
	cluster, err := p.NewCluster(opts...)
	if err != nil {
		t.Fatal(logged(fmt.Errorf("cannot make the cluster:\n%w", err)))
	}
	ExplainFailures(t, cluster) // clean-ups run in reverse, so this one sees a failure of the next
	t.Cleanup(func() {
		t.Helper()
		if err := cluster.Close(); err != nil {
			t.Error(logged(fmt.Errorf("the cluster could not judge every request:\n%w", err)))
		}
	})
	return cluster
}

// ExplainFailures is for a cluster that outlives the test, as one made in Ginkgo's
// BeforeSuite does. If the test fails, the writes since this call that were denied or
// pruned are printed, each with its explanation.
//
//	BeforeEach(func() { pipelinetest.ExplainFailures(GinkgoTB(), cluster) })
func ExplainFailures(t testing.TB, cluster *pipeline.Cluster) {
	t.Helper()
	if cluster == nil {
		t.Fatal(mistake(errors.New("the cluster is nil")))
	}
	var last *pipeline.Result
	if earlier := cluster.History(); len(earlier) > 0 {
		last = earlier[len(earlier)-1]
	}
	t.Cleanup(func() {
		t.Helper()
		if !t.Failed() {
			return
		}
		history := cluster.History()
		if writes := troubledWrites(history[slices.Index(history, last)+1:]); writes != "" {
			t.Log("writes that the cluster denied or pruned, oldest first:\n\n" + writes)
		}
	})
}

// troubledWrites explains the latest denied and pruned writes, each text once.
func troubledWrites(history []*pipeline.Result) string {
	var texts []string
	times := map[string]int{}
	for _, result := range slices.Backward(history) {
		if !result.Allowed() || len(result.Pruned()) > 0 {
			text := result.String()
			if times[text]++; times[text] == 1 {
				texts = append(texts, text)
			}
		}
	}
	for i, text := range texts {
		if times[text] > 1 {
			texts[i] = fmt.Sprintf("%d times: %s", times[text], text)
		}
	}
	if len(texts) > maxWrites {
		texts = append(texts[:maxWrites], fmt.Sprintf("... %d earlier ones are left out", len(texts)-maxWrites))
	}
	slices.Reverse(texts)
	return explain.Paragraphs(texts...)
}
