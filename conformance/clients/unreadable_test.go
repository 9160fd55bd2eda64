package clients

import (
	"net/http"
	"regexp"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

// TestAnObjectInARemovedVersion cannot be a recorded case, since the errors hold a revision.
func TestAnObjectInARemovedVersion(t *testing.T) {
	const (
		definition = definitions + "/tanks.unreadable.example.com"
		tanks      = "/apis/unreadable.example.com/v2/tanks"
		schema     = "schema: {openAPIV3Schema: {type: object}}"
	)
	prepare(t, post(definitions, `
metadata: {name: tanks.unreadable.example.com}
spec:
  group: unreadable.example.com
  scope: Cluster
  names: {kind: Tank, plural: tanks}
  versions: [{name: v1, served: true, storage: true, `+schema+`}, {name: v2, served: true, storage: false, `+schema+`}]`))
	await(t, http.StatusOK, get(tanks))
	prepare(t, post(tanks, "{apiVersion: unreadable.example.com/v2, kind: Tank, metadata: {name: a}}"))
	prepare(t, patch(definition, "spec: {versions: [{name: v1, served: true, storage: false, "+schema+"}, {name: v2, served: true, storage: true, "+schema+"}]}"))
	prepare(t, patch(definition+"/status", "status: {storedVersions: [v2]}"))
	prepare(t, patch(definition, "spec: {versions: [{name: v2, served: true, storage: true, "+schema+"}]}"))

	revision := regexp.MustCompile(`revision=\d+`)
	assertAlike := func(t assert.TestingT, code int, theirs, ours answer) {
		assert.Equal(t, code, theirs.Code)
		assert.Equal(t, code, ours.Code)
		assert.JSONEq(t, revision.ReplaceAllString(string(theirs.document), ""), revision.ReplaceAllString(string(ours.document), ""))
	}
	assert.EventuallyWithT(t, func(t *assert.CollectT) {
		assertAlike(t, http.StatusInternalServerError, genuine.do(t, get(tanks+"/a")), subject.do(t, get(tanks+"/a")))
	}, 30*time.Second, 100*time.Millisecond)
	for _, c := range []call{patch(tanks+"/a", "metadata: {labels: {a: b}}"), remove(tanks + "/a")} {
		assertAlike(t, http.StatusInternalServerError, genuine.do(t, c), subject.do(t, c))
	}
	agree(t, http.StatusOK, withBody(http.MethodDelete, tanks+"/a", "ignoreStoreReadErrorWithClusterBreakingPotential: true"))
	agree(t, http.StatusNotFound, get(tanks+"/a"))
	prepare(t, remove(definition))
}
