package conformance

import (
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/admitsim/admitsim/internal/replay"
)

// TestPodSecurityFixtures sends upstream's own Pods to a namespace that enforces their level, and to one that warns.
func TestPodSecurityFixtures(t *testing.T) {
	const version = "v1.37"
	testdata := filepath.Join(moduleDir(t, "k8s.io/pod-security-admission"), "test", "testdata")
	pair := newPair(t, startReal(t), startSubject(t), replay.Options{})

	for _, level := range []string{"baseline", "restricted"} {
		for _, mode := range []string{"enforce", "warn"} {
			namespace := mode + "-" + level
			expect(t, pair, true, replay.Step{Verb: "create", Object: fmt.Appendf(nil,
				`{"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": %q, "labels": {%q: %q, %q: %q}}}`,
				namespace, "pod-security.kubernetes.io/"+mode, level, "pod-security.kubernetes.io/"+mode+"-version", version)})

			for _, verdict := range []string{"pass", "fail"} {
				for _, pod := range readManifests(t, filepath.Join(testdata, level, version, verdict)) {
					t.Run(namespace+"/"+verdict+"/"+pod.file, func(t *testing.T) {
						pod.SetNamespace(namespace)
						pod.SetName(strings.ReplaceAll(pod.GetName(), "_", "-"))
						answer, err := pair.Do(t.Context(), replay.Step{Verb: "create", Object: toJSON(t, pod.Object), DryRun: true})
						assert.NoError(t, err)
						// Validation refuses a few of the failing Pods before the plugin sees them.
						if verdict == "pass" || answer.Code != http.StatusUnprocessableEntity {
							assert.Equal(t, verdict == "pass" || mode == "warn", answer.Admitted(), answer.Message())
							assert.Equal(t, verdict == "fail", strings.Contains(fmt.Sprint(answer.Message(), answer.Warnings), "PodSecurity"))
						}
					})
				}
			}
		}
	}
}
