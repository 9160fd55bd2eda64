package snapshot_test

import (
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/admitsim/admitsim/pipeline"
)

// Each live value that no manifest holds is a random marker, which the file may not have in any form.
func TestNoValueIsKeptThatTheManifestsLack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var markers, live, manifests []string
	marker := func() string {
		markers = append(markers, fmt.Sprintf("m%x", random.Uint64()))
		return markers[len(markers)-1]
	}
	// Each template has a name, annotations and a value.
	for i := range 60 {
		template := []string{
			`{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "%s", "annotations": {%s}}, "data": {"public": "plain", "a": "%s"}}`,
			`{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "%s", "annotations": {%s}},
			  "spec": {"containers": [{"name": "a", "image": "a", "env": [{"name": "A", "value": "plain"}, {"name": "B", "value": "%s"}]}]}}`,
			`{"apiVersion": "example.com/v1", "kind": "App", "metadata": {"name": "%s", "annotations": {%s}},
			  "spec": {"replicas": 1, "template": {"apiVersion": "v1", "kind": "Odd", "env": [{"name": "B", "value": "%s"}]}}}`,
			`{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "%s", "annotations": {%s}}, "spec": {"containers": [{"name": "a", "image": "a", "args": ["--key=%s"]}]}}`,
		}[i%4]
		name, value, written := fmt.Sprint("o", i), marker(), "${VALUE}"
		if i%4 < 3 && random.IntN(2) == 0 {
			written = "another"
		}
		copies := []string{
			"",
			fmt.Sprintf(`"kubectl.kubernetes.io/last-applied-configuration": %q`, fmt.Sprintf(template, name, "", marker())),
			fmt.Sprintf(`"tool.example.com/original": %q`, base64.StdEncoding.EncodeToString(fmt.Appendf(nil, template, name, "", value))),
		}
		if i%4 < 3 {
			copies = append(copies, fmt.Sprintf(`"copy": "it is %s"`, value))
		}
		live = append(live, fmt.Sprintf(template, name, copies[random.IntN(len(copies))], value))
		manifests = append(manifests, fmt.Sprintf(template, name, "", written))
	}
	file := newLive(t, "", pipeline.YAML(strings.Join(live, "\n---\n"))).take(t, manifests...)
	for _, each := range markers {
		assert.NotContains(t, file, each)
	}
	assert.NotContains(t, file, "eyJhcGlWZXJzaW9u", "a manifest in base64")
	assert.Equal(t, 15, strings.Count(file, "public: plain"))
	assert.Equal(t, 15, strings.Count(file, "value: plain"))
	assert.Contains(t, file, `"a":"admitsimwithheld"`, "kubectl's last manifest keeps its keys")
}

func TestAVariableOfAnAccountAndACopyInASpecAreWithheld(t *testing.T) {
	const (
		account = "{apiVersion: v1, kind: ServiceAccount, metadata: {name: robot, annotations: {role: '%s'}}}"
		pod     = "{apiVersion: v1, kind: Pod, metadata: {name: old}, spec: {containers: [{name: a, image: a, %s}]}}"
	)
	live := fmt.Sprintf(account, "hunter2-role") + "\n---\n" + fmt.Sprintf(pod, "args: [--key=hunter2-key], env: [{name: A, value: hunter2-key}, {name: B, value: Always}]")
	file := newLive(t, "", pipeline.YAML(live)).take(t, fmt.Sprintf(account, "${ROLE}"), fmt.Sprintf(pod, "args: ['--key=$(A)']"))
	assert.NotContains(t, file, "hunter2")
	assert.Contains(t, file, "restartPolicy: Always")
}

func TestAWithheldValueGivesNoVerdict(t *testing.T) {
	const frozen = "{apiVersion: v1, kind: ConfigMap, metadata: {name: frozen}, immutable: true, data: {a: %s}}"
	const limits = "{apiVersion: v1, kind: ConfigMap, metadata: {name: limits, namespace: team}, data: {most: '${MOST}'}}"
	p := judging(t, newLive(t, "", pipeline.YAML(fmt.Sprintf(frozen, "b"))).take(t, fmt.Sprintf(frozen, "'${A}'"), limits), pipeline.SkipWebhooks("*"))
	for _, request := range []pipeline.Request{
		pipeline.Update(pipeline.Stored(), pipeline.YAML(fmt.Sprintf(frozen, "b"))),
		pipeline.Create(pipeline.YAML(smallApp)), // whose policy has limits as its parameter
	} {
		_, err := p.Admit(t.Context(), request)
		assert.ErrorContains(t, err, "withholds")
	}
}

func TestItNamesWhatItDoesNotRead(t *testing.T) {
	const owned = `{apiVersion: v1, kind: ConfigMap, metadata: {name: owned, namespace: team,
	  ownerReferences: [{apiVersion: v1, kind: Pod, name: a, uid: a, controller: true}]}}`
	file := newLive(t, "", pipeline.YAML(owned)).take(t)
	assert.Contains(t, file, "  configmaps:\n  - team/unrelated\n")
	assert.NotRegexp(t, "team/(owned|token|limits)", file)

	// Where the user may not list, only what was asked for is known.
	l := newLive(t, "")
	l.answers["/api/v1/pods"] = answer(http.StatusForbidden, "")
	l.answers["/api/v1/namespaces/default/pods"] = answer(http.StatusForbidden, "")
	inDefault := strings.Replace(pod, "team", "default", 1)
	p := judging(t, l.take(t, inDefault))
	assert.NoError(t, create(t, p, inDefault).Err())
	_, err := p.Admit(t.Context(), pipeline.Create(pipeline.YAML(strings.Replace(inDefault, "name: new", "name: other", 1))))
	assert.ErrorContains(t, err, "the cluster may have pods default/other")
}
