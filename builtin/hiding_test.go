package builtin_test

import (
	"bytes"
	"encoding/json"
	"net/http"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/admitsim/admitsim/internal/apiserver/settings"
	"github.com/admitsim/admitsim/internal/replay"
	"github.com/admitsim/admitsim/pipeline"
)

// TestAHiddenNamespaceNeverTurnsAVerdict replays each case whose admission looks at namespaces, once
// for each Namespace of its setup and without it. Every answer is the recorded one or none.
func TestAHiddenNamespaceNeverTurnsAVerdict(t *testing.T) {
	paths, err := replay.Find("../testdata/cases")
	require.NoError(t, err)
	hidden, withheld := 0, 0
	for _, path := range paths {
		c, err := replay.Load(path)
		require.NoError(t, err)
		if !slices.ContainsFunc(c.Setup, func(obj json.RawMessage) bool {
			return bytes.Contains(obj, []byte("namespaceSelector")) || bytes.Contains(obj, []byte("namespaceObject"))
		}) {
			continue
		}
		for i, obj := range c.Setup {
			if name, isNamespace := namespaceIn(t, obj); isNamespace {
				without := *c
				without.Setup = slices.Delete(slices.Clone(c.Setup), i, i+1)
				hidden, withheld = hidden+1, withheld+replayWithout(t, &without, name)
			}
		}
	}
	assert.GreaterOrEqual(t, hidden, 4)
	assert.Positive(t, withheld)
}

func namespaceIn(t *testing.T, obj json.RawMessage) (string, bool) {
	var head metav1.PartialObjectMetadata
	_ = json.Unmarshal(obj, &head) // some steps send broken metadata
	require.NotEmpty(t, head.Kind)
	return head.Name, head.Kind == "Namespace"
}

// replayWithout returns how many steps had no verdict.
func replayWithout(t *testing.T, c *replay.Case, namespace string) (withheld int) {
	recorded, err := c.Recorded()
	require.NoError(t, err)
	onlyThatOne := pipeline.Option(settings.New(func(s *settings.Settings) error {
		s.AssumesNamespace = func(name string) bool { return name == namespace }
		return nil
	}))
	cluster := openClusterFor(t, c, pipeline.AssumeControllers(true), onlyThatOne)
	answers, err := replay.Run(t.Context(), c, cluster.RESTConfig(), replay.Options{})
	require.NoError(t, err)
	unjudged := cluster.Close()

	unwritten := false
	for i, answer := range answers {
		step := c.Steps[i]
		switch name, isNamespace := namespaceIn(t, step.Object); {
		case answer.Code == http.StatusNotImplemented:
			assert.ErrorContains(t, unjudged, "nobody gave the namespace "+namespace)
			withheld, unwritten = withheld+1, unwritten || recorded[i].Admitted()
		case isNamespace && name == namespace: // who writes the Namespace gives it, with other labels than were hidden
			return withheld
		case unwritten && (step.Verb != "create" || step.Subresource != ""): // it may need what an earlier step would have stored
		default:
			assert.Equal(t, recorded[i].Admitted(), answer.Admitted(), "%s without %s, step %d, %s: %s", c.Name, namespace, i+1, step, answer.Message())
		}
	}
	return withheld
}
