package conformance

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/admitsim/admitsim/conformance/generate"
	"github.com/admitsim/admitsim/diff"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/replay"
	"github.com/admitsim/admitsim/pipeline"
)

// evolving is a CRD whose printer column shows which edition a server is serving.
const evolving = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: apps.%[1]s}
spec:
  group: %[1]s
  scope: Namespaced
  names: {kind: App, plural: apps}
  versions:
  - name: v1
    served: true
    storage: true
    additionalPrinterColumns: [{name: %[2]s, type: string, jsonPath: .spec.note}]
    schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, %[3]s}}}}
`

// TestDiff sends each request of a finding's proof to the real server, under the old CRD
// and under the new. What counts as stored is created before the CRD is updated.
func TestDiff(t *testing.T) {
	const (
		plain = "properties: {note: {type: string}}"
		text  = "properties: {note: {type: string}, tier: {type: string}}"
		one   = "properties: {note: {type: string}, tier: {type: string, enum: [bronze]}}"
		two   = "properties: {note: {type: string}, tier: {type: string, enum: [bronze, gold]}}"
	)
	client, err := replay.NewClient(startReal(t), replay.Options{})
	require.NoError(t, err)
	t.Cleanup(client.Close)
	for i, row := range []struct {
		name, before, after string
		class               diff.Class
		// allowed are the real server's verdicts on the trials, under the new CRD.
		allowed []bool
	}{
		{"optional field added", plain, text, diff.Safe, []bool{true}},
		{"enum value added", one, two, diff.Safe, []bool{true}},
		{"required field added", plain, text + ", required: [tier]", diff.Breaking, []bool{false, true, false}},
		{"field removed", text, plain, diff.DataLoss, []bool{true, true}},
		{"type changed", text, strings.Replace(text, "tier: {type: string}", "tier: {type: integer}", 1), diff.Breaking, []bool{false, true, true, false}},
		{"enum value removed", two, one, diff.Breaking, []bool{false, true, true}},
	} {
		t.Run(row.name, func(t *testing.T) {
			server := evolvingServer{t, client, fmt.Sprintf("row%d.example.com", i)}
			report, err := diff.Compare(t.Context(),
				pipeline.YAML(fmt.Sprintf(evolving, server.group, "Note", row.before)), pipeline.YAML(fmt.Sprintf(evolving, server.group, "Note", row.after)))
			require.NoError(t, err)
			require.Len(t, report.Findings, 1)
			finding := report.Findings[0]
			assert.Equal(t, row.class, finding.Class)
			require.NotNil(t, finding.Proof)
			trials := finding.Proof.Trials

			server.define("create", "Old", row.before)
			for _, trial := range trials {
				if trial.Stored != nil {
					require.True(t, server.do(replay.Step{Verb: "create"}, trial.Stored).Admitted())
					break // the trials share it
				}
			}
			before := make([]replay.Answer, len(trials))
			for i, trial := range trials {
				before[i] = server.try(trial, trial.Old)
			}
			server.define("update", "New", row.after)
			var allowed []bool
			for i, trial := range trials {
				after := server.try(trial, trial.New)
				allowed = append(allowed, after.Admitted())
				for _, change := range trial.Changes {
					path, err := fieldref.Parse(change.Field)
					require.NoError(t, err)
					was, _ := path.Get(before[i].Body)
					is, _ := path.Get(after.Body)
					assert.Equal(t, []any{change.Old, change.New}, []any{was, is}, trial.Name)
				}
			}
			assert.Equal(t, row.allowed, allowed)
		})
	}
}

type evolvingServer struct {
	t      *testing.T
	client *replay.Client
	group  string
}

func (s evolvingServer) do(step replay.Step, object any) replay.Answer {
	step.Object = toJSON(s.t, object)
	answer, err := s.client.Do(s.t.Context(), step)
	require.NoError(s.t, err)
	return answer
}

// define writes the CRD, and waits until it is the one that is served.
func (s evolvingServer) define(verb, edition, spec string) {
	definition, err := yaml.YAMLToJSON(fmt.Appendf(nil, evolving, s.group, edition, spec))
	require.NoError(s.t, err)
	require.Eventually(s.t, func() bool { // an update can conflict with the server's own controllers
		answer, err := s.client.Do(s.t.Context(), replay.Step{Verb: verb, Object: definition})
		return err == nil && answer.Admitted()
	}, time.Minute, 50*time.Millisecond)
	require.Eventually(s.t, func() bool {
		table, err := s.client.Get(s.t.Context(), "/apis/"+s.group+"/v1/apps", "application/json;as=Table;v=v1;g=meta.k8s.io")
		return err == nil && strings.Contains(fmt.Sprint(table.Body), "name:"+edition)
	}, time.Minute, 50*time.Millisecond)
}

// try sends a trial as a dry run, so that the stored object stays as it is.
func (s evolvingServer) try(trial diff.Trial, want diff.Answer) replay.Answer {
	object := (&unstructured.Unstructured{Object: trial.Object}).DeepCopy()
	if object.SetNamespace("default"); trial.Verb == "create" {
		object.SetNamespace("kube-public") // where its name is not taken
	}
	step := replay.Step{Verb: trial.Verb, DryRun: true}
	if trial.Verb == "apply" {
		step.FieldManager = new("other")
	}
	answer := s.do(step, object)
	assert.Equal(s.t, want.Allowed, answer.Admitted(), trial.Name)
	assert.Len(s.t, answer.Warnings, len(want.Warnings), trial.Name)
	if !want.Allowed && trial.Verb == "apply" { // how the message starts depends on the object's managedFields
		assert.Contains(s.t, answer.Message(), want.Message[strings.Index(want.Message, ": .spec"):], trial.Name)
	} else if !want.Allowed {
		assert.Equal(s.t, want.Message, answer.Message(), trial.Name)
	}
	return answer
}

// TestDiffOfGatewayAPI goes from the standard channel to the experimental one and back.
func TestDiffOfGatewayAPI(t *testing.T) {
	module := moduleDir(t, "sigs.k8s.io/gateway-api")
	standard, experimental := pipeline.Files(filepath.Join(module, "config/crd/standard")), pipeline.Files(filepath.Join(module, "config/crd/experimental"))
	examples := diff.Objects(pipeline.Tree(filepath.Join(module, "examples/standard")))
	for name, c := range map[string]struct {
		before, after pipeline.Source
		want          diff.Class
	}{"to experimental": {standard, experimental, diff.Breaking}, "to standard": {experimental, standard, diff.DataLoss}} {
		t.Run(name, func(t *testing.T) {
			report, err := diff.Compare(t.Context(), c.before, c.after, examples)
			require.NoError(t, err)
			assert.Equal(t, c.want, report.Class())
			for _, f := range report.Findings {
				if f.Class == diff.Breaking || f.Class == diff.DataLoss {
					assert.NotNil(t, f.Proof, "%s %s %s: %s", f.CRD, f.Version, f.Field, f.Summary)
				}
			}
			assert.Len(t, report.Objects, 92)
			for _, o := range report.Objects {
				assert.Equal(t, diff.Safe, o.Class, "%+v", o)
			}
		})
	}
}

// TestDiffOfGeneratedDefinitions replays the objects that generated requests stored, across
// each change to their CRD. Each harm to one of them must have a finding that foretells it.
func TestDiffOfGeneratedDefinitions(t *testing.T) {
	p, err := pipeline.New()
	require.NoError(t, err)
	harmed := 0
	for number := range uint64(8) {
		cluster, err := p.NewCluster()
		require.NoError(t, err)
		client, err := replay.NewClient(cluster.RESTConfig(), replay.Options{})
		require.NoError(t, err)
		scenario := generate.NewCustom(1, 2*number, "generated") // the server may refuse an odd one, for its untyped nodes
		before, objects := scenario.Definition(), []pipeline.Source(nil)
		require.NoError(t, client.Create(t.Context(), before))
		for range 200 {
			step := scenario.Next()
			answer, err := client.Do(t.Context(), step)
			require.NoError(t, err)
			scenario.Observe(answer)
			if after := scenario.Definition(); string(after) != string(before) {
				harmed += checkReplay(t, before, after, objects)
				before, objects = after, nil
			} else if stored := answer.StoredObject(); step.Verb == "create" && answer.Admitted() && stored != nil {
				objects = append(objects, pipeline.YAML(string(toJSON(t, stored))))
			}
		}
		client.Close()
		require.NoError(t, cluster.Close())
	}
	assert.Positive(t, harmed)
}

func checkReplay(t *testing.T, before, after json.RawMessage, objects []pipeline.Source) (harmed int) {
	t.Helper()
	report, err := diff.Compare(t.Context(), pipeline.YAML(string(before)), pipeline.YAML(string(after)), diff.Objects(objects...))
	require.NoError(t, err)
	demand := func(harm string, foretells func(diff.Finding) bool) {
		harmed++
		require.True(t, slices.ContainsFunc(report.Findings, foretells), "no finding for %s\n%s\n%s\n%s", harm, report, before, after)
	}
	for _, o := range report.Objects {
		isAbout := func(f diff.Finding) bool { return f.Class != diff.Safe && strings.HasSuffix(o.APIVersion, f.Version) }
		for _, lost := range o.Lost {
			demand("the loss of "+lost.Field, func(f diff.Finding) bool {
				// The loss may be in the storage version, and a change of type is known to lose data only with a proof.
				return (f.Class == diff.DataLoss || f.Keyword == "type" && f.Class == diff.Breaking) && isWithin(lost.Field, f.Field)
			})
		}
		for _, cause := range slices.Concat(o.CreateRefused, o.EditRefused) {
			field, detail, _ := strings.Cut(cause, ": ")
			if _, untyped, found := strings.Cut(cause, "): ."); found { // an apply names the field later
				field, _, _ = strings.Cut(untyped, ": ")
			}
			demand(cause, func(f diff.Finding) bool {
				return isAbout(f) && canCause(f, strings.TrimPrefix(field, "<nil>"), detail)
			})
		}
	}
	return harmed
}

// steps splits a path at its dots and brackets. The server writes a name with a dot as if it were two.
func steps(path string) []string {
	return strings.FieldsFunc(path, func(r rune) bool { return strings.ContainsRune(".[]", r) })
}

// isWithin reports whether one path is at or below another. In either, * stands for any item or entry.
func isWithin(path, above string) bool {
	long, short := steps(path), steps(above)
	return len(long) >= len(short) && slices.EqualFunc(long[:len(short)], short, func(a, b string) bool { return a == b || a == "*" || b == "*" })
}

// phrases are how the server words a refusal by each keyword.
var phrases = map[string]string{
	"required": "Required value", "enum": "Unsupported value", "pattern": "should match", "type": "must be of type", "format": "must be of type|Checked value",
	"maxLength": "Too long", "minLength": "at least", "maxItems": "Too many", "minItems": "at least", "maxProperties": "Too many", "minProperties": "at least",
	"maximum": "less than", "exclusiveMaximum": "less than", "minimum": "greater than", "exclusiveMinimum": "greater than", "multipleOf": "multiple of",
	"x-kubernetes-list-type": "Duplicate value", "x-kubernetes-list-map-keys": "Duplicate value",
}

// canCause reports whether a change can make the server say this of a field.
func canCause(f diff.Finding, field, detail string) bool {
	if phrase, ok := phrases[f.Keyword]; ok && isWithin(field, f.Field) && regexp.MustCompile(phrase).MatchString(detail) {
		return true
	}
	switch f.Keyword {
	case "properties", "default", "nullable", "type": // where the saved value changes, whatever looks at it from above may object
		return isWithin(field, f.Field) || isWithin(f.Field, field)
	case "x-kubernetes-validations", "allOf", "anyOf", "oneOf", "not":
		return isWithin(field, f.Field) || field == ""
	}
	return false
}
