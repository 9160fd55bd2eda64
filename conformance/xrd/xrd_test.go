package xrd

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/admitsim/admitsim/defaulting"
	"github.com/admitsim/admitsim/internal/manifest/xrd"
	"github.com/admitsim/admitsim/pipeline"
	"github.com/admitsim/admitsim/pipeline/pipelinetest"
	"github.com/admitsim/admitsim/schema"
)

var (
	checkout = flag.String("crossplane", "", "ask Crossplane, with the CRD for XRDs that is in this checkout of it, and the xcrd on the PATH")
	public   = flag.String("xrds", "", "with -crossplane, also compare the XRDs in this folder")
	record   = flag.Bool("record", false, "with -crossplane, write its answers for the generated XRDs")
)

const (
	recording = "testdata/answers.txt"
	cases     = 300
)

// An answer is all that is compared of one XRD.
type answer struct {
	// Refused has the fields for which the CRD for XRDs refuses it. Then there are no CRDs.
	Refused []string
	CRDs    []apiextensionsv1.CustomResourceDefinition
}

func TestGeneratedXRDsGetTheRecordedAnswers(t *testing.T) {
	if *record {
		t.Skip("the answers are being recorded")
	}
	text, err := os.ReadFile(recording)
	require.NoError(t, err)
	lines := strings.Split(strings.TrimSpace(string(text)), "\n")
	require.Len(t, lines, cases)

	p, withCRDs := pipelinetest.New(t), make([]int, 3)
	for n, want := range lines {
		got := ours(t, p, generated(n))
		assert.Equal(t, want, line(t, generated(n), got), "XRD %d; -crossplane shows the difference", n)
		withCRDs[len(got.CRDs)]++
	}
	for count, xrds := range withCRDs {
		assert.Greater(t, xrds, cases/20, "too few XRDs have %d CRDs", count)
	}
}

func TestAgainstCrossplane(t *testing.T) {
	if *checkout == "" {
		t.Skip("it needs -crossplane")
	}
	var xrds []object
	var names []string
	for n := range cases {
		xrds, names = append(xrds, generated(n)), append(names, fmt.Sprintf("generated XRD %d", n))
	}
	for _, folder := range slices.DeleteFunc([]string{*checkout, *public}, func(f string) bool { return f == "" }) {
		docs, _ := pipeline.Tree(folder).Documents() // a repository has files that are no manifests
		before := len(xrds)
		for _, doc := range docs {
			if doc.Kind == xrd.Kind.Kind && (doc.APIVersion == xrd.Kind.Group+"/v1" || doc.APIVersion == xrd.Kind.Group+"/v2") {
				xrds, names = append(xrds, doc.Object().Object), append(names, doc.Position.String())
			}
		}
		require.Greater(t, len(xrds), before, "%s has no XRD", folder)
	}

	p := pipelinetest.New(t)
	var lines strings.Builder
	for i, want := range crossplanes(t, xrds) {
		assert.JSONEq(t, string(encode(t, want)), string(encode(t, ours(t, p, xrds[i]))), names[i])
		if i < cases {
			lines.WriteString(line(t, xrds[i], want) + "\n")
		}
	}
	t.Logf("compared %d generated and %d public XRDs", cases, len(xrds)-cases)
	if *record {
		require.NoError(t, os.WriteFile(recording, []byte(lines.String()), 0o644))
	}
}

func ours(t *testing.T, p *pipeline.Pipeline, obj object) answer {
	if refused := refusedFields(t, p, obj); refused != nil {
		return answer{Refused: refused}
	}
	return derived(t, encode(t, xrd.Derive(obj)))
}

// crossplanes sends each XRD through Crossplane's CRD, and gives its controllers' code what they would read.
func crossplanes(t *testing.T, xrds []object) (answers []answer) {
	file := pipeline.Files(*checkout + "/cluster/crds/apiextensions.crossplane.io_compositeresourcedefinitions.yaml")
	p := pipelinetest.New(t, pipeline.Load(file))
	docs, err := file.Documents()
	require.NoError(t, err)
	var definition apiextensionsv1.CustomResourceDefinition
	require.NoError(t, json.Unmarshal(encode(t, docs[0].Object()), &definition))
	schemas := map[any]*schema.Schema{}
	for _, v := range definition.Spec.Versions {
		schemas[xrd.Kind.Group+"/"+v.Name], err = schema.Compile(v.Schema.OpenAPIV3Schema)
		require.NoError(t, err)
	}

	for _, obj := range xrds {
		if refused := refusedFields(t, p, obj); refused != nil {
			answers = append(answers, answer{Refused: refused})
			continue
		}
		for _, version := range []any{obj["apiVersion"], xrd.Kind.Group + "/v1"} { // it is written in one, and read in the other
			defaulted, err := defaulting.Apply(schemas[version], obj)
			require.NoError(t, err)
			obj = defaulted.Object
		}
		peer := exec.CommandContext(t.Context(), "xcrd")
		peer.Stdin, peer.Stderr = bytes.NewReader(encode(t, obj)), os.Stderr
		crds, err := peer.Output()
		require.NoError(t, err)
		answers = append(answers, derived(t, crds))
	}
	return answers
}

// refusedFields leaves out the stage validate, in which admitsim tries the CRDs.
func refusedFields(t *testing.T, p *pipeline.Pipeline, obj object) (fields []string) {
	request := pipeline.Create(pipeline.Objects(&unstructured.Unstructured{Object: obj}), pipeline.FieldValidation("Strict"))
	for _, v := range pipelinetest.Admit(t, p, request).Violations() {
		if v.Stage != pipeline.StageValidate {
			fields = append(fields, v.Field)
		}
	}
	slices.Sort(fields)
	return fields
}

// derived forgives a CRD's owner and the descriptions of Crossplane's own fields, which admitsim leaves out.
// It drops a CRD that lacks a schema, which Crossplane does not make and the server would refuse.
func derived(t *testing.T, data []byte) (a answer) {
	require.NoError(t, json.Unmarshal(data, &a.CRDs))
	for i := range a.CRDs {
		a.CRDs[i].OwnerReferences, a.CRDs[i].APIVersion, a.CRDs[i].Kind = nil, "", ""
		for _, v := range a.CRDs[i].Spec.Versions {
			if v.Schema == nil {
				return answer{}
			}
			undescribe(v.Schema.OpenAPIV3Schema, "", xrd.FieldsOf(v.Schema.OpenAPIV3Schema))
		}
	}
	return a
}

func undescribe(s *apiextensionsv1.JSONSchemaProps, field string, own xrd.Fields) {
	if own.Has(field) {
		s.Description = ""
	}
	for name, property := range s.Properties {
		undescribe(&property, strings.TrimPrefix(field+"."+name, "."), own)
		s.Properties[name] = property
	}
}

// line is an answer as it is recorded. The CRDs would take megabytes, so it has their digest.
func line(t *testing.T, obj object, a answer) string {
	var crds any // so that the keys of a default are sorted, and its numbers stay whole
	decoder := json.NewDecoder(bytes.NewReader(encode(t, a.CRDs)))
	decoder.UseNumber()
	require.NoError(t, decoder.Decode(&crds))
	return fmt.Sprintf("xrd=%.6x refused=%q crds=%d:%.12x", sha256.Sum256(encode(t, obj)), a.Refused, len(a.CRDs), sha256.Sum256(encode(t, crds)))
}

func encode(t *testing.T, value any) []byte {
	data, err := json.Marshal(value)
	require.NoError(t, err)
	return data
}
