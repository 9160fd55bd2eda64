package clients

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"k8s.io/apimachinery/pkg/util/sets"
)

// TestBothVaryInComparingAMistypedObject shows the one case in which the same request gets
// different answers: CEL stops at the first field, in map order, that differs or is mistyped.
func TestBothVaryInComparingAMistypedObject(t *testing.T) {
	const tanks = "/apis/mistyped.example.com/v1/tanks"
	versions := func(size string) string {
		return `versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {
  type: object, x-kubernetes-validations: [{rule: self == oldSelf}], properties: {size: {type: ` + size + `}, owner: {type: string}}}}}}}]`
	}
	prepare(t, post(definitions, `{metadata: {name: tanks.mistyped.example.com},
  spec: {group: mistyped.example.com, scope: Cluster, names: {kind: Tank, plural: tanks}, `+versions("string")+`}}`))
	await(t, http.StatusOK, get(tanks))
	prepare(t, post(tanks, "{apiVersion: mistyped.example.com/v1, kind: Tank, metadata: {name: a}, spec: {size: large, owner: a}}"))
	prepare(t, patch(definitions+"/tanks.mistyped.example.com", "spec: {"+versions("integer")+"}"))
	await(t, http.StatusCreated, post(tanks+"?dryRun=All", "{apiVersion: mistyped.example.com/v1, kind: Tank, metadata: {name: b}, spec: {size: 1}}"))

	answers := func(s server) sets.Set[string] {
		seen := sets.New[string]()
		for range 200 {
			seen.Insert(string(s.do(t, patch(tanks+"/a", "spec: {owner: b}")).document))
		}
		return seen
	}
	theirs := answers(genuine)
	assert.Len(t, theirs, 2)
	assert.Equal(t, theirs, answers(subject))
	prepare(t, remove(definitions+"/tanks.mistyped.example.com"))
}
