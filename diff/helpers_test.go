package diff_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/diff"
	"github.com/admitsim/admitsim/pipeline"
)

// definition returns a CRD for App with the given versions, each a YAML mapping on one line.
func definition(versions ...string) string {
	return `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: apps.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: App, plural: apps}
  versions:
  - ` + strings.Join(versions, "\n  - ") + "\n"
}

// version returns a version, with head as its other fields and root as its schema's properties.
func version(head, root string) string {
	return fmt.Sprintf("{%s, schema: {openAPIV3Schema: {type: object, properties: {%s}}}}", head, root)
}

const (
	storedV1 = "name: v1, served: true, storage: true"
	servedV1 = "name: v1, served: true, storage: false"
	storedV2 = "name: v2, served: true, storage: true"
	servedV2 = "name: v2, served: true, storage: false"

	webhook = "  conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: {service: {namespace: system, name: convert}}}}\n"
)

// spec returns a spec with a field to edit, the given fields, and more keywords.
func spec(fields string, keywords ...string) string {
	return fmt.Sprintf("spec: {%s}", strings.Join(append(keywords, "type: object", "properties: {note: {type: string}, "+fields+"}"), ", "))
}

func app(root string) string { return definition(version(storedV1, root)) }

// field returns a CRD whose spec.x has the given keywords.
func field(keywords string) string { return app(spec("x: {" + keywords + "}")) }

func rule(text string) string { return fmt.Sprintf("x-kubernetes-validations: [{rule: %q}]", text) }

func compare(t *testing.T, before, after string, opts ...diff.Option) *diff.Report {
	t.Helper()
	report, err := diff.Compare(t.Context(), pipeline.Bytes("old.yaml", []byte(before)), pipeline.Bytes("new.yaml", []byte(after)), opts...)
	require.NoError(t, err)
	return report
}

// A row is a change, and its findings as "class field create/stored", with "proven" after
// those that have a proof and "; " between them.
type row struct{ name, before, after, want string }

func run(t *testing.T, rows []row) {
	t.Helper()
	for _, r := range rows {
		t.Run(r.name, func(t *testing.T) {
			report := compare(t, r.before, r.after)
			var got []string
			for _, f := range report.Findings {
				line := fmt.Sprintf("%s %s %s/%s", f.Class, f.Field, f.Create.Outcome, f.Stored.Outcome)
				if f.Proof != nil {
					line += " proven"
				}
				got = append(got, strings.Join(strings.Fields(strings.Replace(line, "unaffected/unaffected", "", 1)), " "))
			}
			assert.Equal(t, r.want, strings.Join(got, "; "), "%s", report)
		})
	}
}
