package property_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/admitsim/admitsim/internal/propertytest"
	"github.com/admitsim/admitsim/pipeline"
	"github.com/admitsim/admitsim/property"
)

// These tests are about how far the search gets, and what it must not report.

func load(t *testing.T, api propertytest.API, opts ...pipeline.Option) *pipeline.Pipeline {
	p, err := api.Pipeline(group, opts...)
	require.NoError(t, err)
	return p
}

func fieldsFound(t *testing.T, p *pipeline.Pipeline, opts ...property.Option) (fields []string) {
	report, err := property.Search(t.Context(), p, widget, append(opts, property.Tries(5))...)
	require.NoError(t, err)
	for _, finding := range report.Findings {
		t.Log(finding)
		fields = append(append(fields, finding.Field), finding.AlsoAt...)
	}
	return fields
}

func TestEachMemberAlternativeAndBoundIsReached(t *testing.T) {
	t.Parallel()
	seen := map[string]bool{}
	fieldsFound(t, load(t, propertytest.API{Schema: `required: [kind], properties: {
		kind: {type: string, enum: [A, B, C]}, a: {type: integer, minimum: 7, maximum: 900}, b: {type: array, minItems: 2, maxItems: 9, items: {type: boolean}},
		c: {type: string, minLength: 6, maxLength: 11, pattern: '^(red|green)-[0-9]+$'}, d: {type: integer}},
		x-kubernetes-validations: [{rule: "has(self.a) == (self.kind == 'A') && has(self.b) == (self.kind == 'B') && has(self.c) == (self.kind == 'C')"},
		{rule: "!has(self.d) || has(self.a) && self.d == self.a + 4321"}]`}),
		property.Holds("notes", func(result *pipeline.Result) error {
			for name, value := range result.Object().Object["spec"].(map[string]any) {
				switch seen[name] = true; value := value.(type) {
				case []any:
					seen[fmt.Sprint(name, " of ", len(value))] = true
				case string:
					seen[fmt.Sprint(name, " of ", len(value))], seen[strings.Split(value, "-")[0]] = true, true
				default:
					seen[fmt.Sprint(name, "=", value)] = true
				}
			}
			return nil
		}))
	for _, want := range []string{"A", "B", "C", "a=7", "a=900", "b of 2", "b of 9", "c of 6", "c of 11", "red", "green", "d"} {
		assert.True(t, seen[want], want)
	}
}

func TestAFieldThatAPolicyGuardsIsReached(t *testing.T) {
	t.Parallel()
	var fields []string
	for i := range 30 {
		fields = append(fields, fmt.Sprintf("a%d: {type: integer}", i))
	}
	p := load(t, propertytest.API{
		Schema: "properties: {value: {type: integer}, zone: {type: string}, " + strings.Join(fields, ", ") + "}",
		Policy: "!has(object.spec.value) || object.spec.?zone.orValue('') == 'north-7'",
	})
	assert.Equal(t, []string{"spec.value"}, fieldsFound(t, p, property.Decodes(&propertytest.Widget[propertytest.Value[int8]]{})))
}

func TestWhatAReaderCannotTellApartIsNoChange(t *testing.T) {
	t.Parallel()
	type limits struct {
		Memory resource.Quantity `json:"memory"`
		Note   string            `json:"note"`
	}
	type spec struct {
		Every  metav1.Duration      `json:"every"`
		Limits limits               `json:"limits"`
		Tags   []string             `json:"tags,omitempty"`
		Raw    runtime.RawExtension `json:"raw,omitempty"`
		Count  int64                `json:"count,omitempty"`
	}
	p := load(t, propertytest.API{Schema: `properties: {
		every: {type: string, maxLength: 40, x-kubernetes-validations: [{rule: "duration(self) >= duration('0s')"}]},
		limits: {type: object, properties: {note: {type: string}, memory: {x-kubernetes-int-or-string: true, maxLength: 40,
			x-kubernetes-validations: [{rule: "type(self) == int || isQuantity(self)"}]}}},
		tags: {type: array, nullable: true, items: {type: string}}, raw: {x-kubernetes-preserve-unknown-fields: true}, count: {type: integer}}`})
	assert.Empty(t, fieldsFound(t, p, property.Decodes(&propertytest.Widget[spec]{}), property.SurvivesUpdate(&propertytest.Widget[spec]{})))
}

func TestABugOfEveryObjectHidesNoOther(t *testing.T) {
	t.Parallel()
	type spec struct {
		Every  metav1.Duration `json:"every"`
		Port   int64           `json:"port"`
		Weight int64           `json:"weight"`
		Paused bool            `json:"paused,omitempty"`
	}
	p := load(t, propertytest.API{Schema: `required: [every], properties: {every: {type: string},
		port: {type: integer, minimum: 1}, weight: {type: integer, minimum: 1}, paused: {type: boolean, default: true}}`})
	assert.ElementsMatch(t, []string{"spec.every", "spec.port", "spec.weight", "spec.paused"},
		fieldsFound(t, p, property.SurvivesUpdate(&propertytest.Widget[spec]{}), property.Decodes(&propertytest.Widget[spec]{})))
}

func TestOneMutatorIsOneBugUnderTwoProperties(t *testing.T) {
	t.Parallel()
	counting := pipeline.WithMutator("counts", func(_ context.Context, r *pipeline.Review) error {
		r.Object.SetAnnotations(map[string]string{"seen": r.Object.GetAnnotations()["seen"] + "x"})
		return nil
	})
	p, through := load(t, propertytest.API{Schema: "properties: {}"}, counting), property.SurvivesUpdate(&propertytest.Widget[struct{}]{})
	assert.Equal(t, []string{"metadata.annotations"}, fieldsFound(t, p, through, property.Stable()))
	assert.Equal(t, []string{"metadata.annotations"}, fieldsFound(t, p, through))
}

func TestImmutablePaths(t *testing.T) {
	t.Parallel()
	const ports = `required: [ports], properties: {ports: {type: array, maxItems: 4, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [name],
		items: {type: object, required: [name, port], properties: {name: {type: string, maxLength: 16}, port: {type: integer, x-kubernetes-validations: [{rule: self == oldSelf}]}}}}}`
	const kept = `, x-kubernetes-validations: [{rule: "oldSelf.ports.all(old, self.ports.exists(p, p.name == old.name))"}]`
	const team = "oldObject == null || !has(oldObject.metadata.labels) || !('team' in oldObject.metadata.labels) || object.metadata.?labels.team.orValue(%s) == oldObject.metadata.labels.team"
	const id = "properties: {id: {type: string, maxLength: 16, x-kubernetes-validations: [{rule: self == oldSelf}]}}"
	for _, c := range []struct {
		api        propertytest.API
		path, want string
	}{
		{propertytest.API{Schema: ports}, "spec.ports[*].port", "spec.ports[*].port"},
		{propertytest.API{Schema: ports + kept}, "spec.ports[*].port", ""},
		{propertytest.API{Schema: ports + kept}, "spec.ports", "spec.ports"},
		{propertytest.API{Schema: ports + ", x-kubernetes-validations: [{rule: self == oldSelf}]"}, "spec", ""},
		{propertytest.API{Schema: ports, Policy: fmt.Sprintf(team, "oldObject.metadata.labels.team")}, "metadata.labels.team", "metadata.labels"},
		{propertytest.API{Schema: ports, Policy: fmt.Sprintf(team, "'?'")}, "metadata.labels.team", ""},
		{propertytest.API{Schema: ports, Status: "required: [id], " + id}, "status.id", "status.id"},
	} {
		assert.Equal(t, c.want, strings.Join(fieldsFound(t, load(t, c.api), property.Immutable(c.path)), " "), c.path)
	}
}

func TestConversions(t *testing.T) {
	t.Parallel()
	const schema = "properties: {value: {type: integer}, tls: {type: object, properties: {cert: {type: boolean}, key: {type: boolean}}}}"
	converting := func(convert func(propertytest.Spec)) propertytest.API {
		return propertytest.API{Schema: schema, Convert: func(spec propertytest.Spec, _ string) { convert(spec) }}
	}
	report, err := property.Search(t.Context(), load(t, converting(func(spec propertytest.Spec) { delete(spec, "tls") })), widget, property.Converts(), property.Tries(0))
	require.NoError(t, err)
	require.Len(t, report.Findings, 1, "an object that is lost is one bug")
	assert.Contains(t, report.Findings[0].Problem, "with all of spec.tls")

	omitsZero := converting(func(spec propertytest.Spec) {
		if spec["value"] == int64(0) {
			delete(spec, "value")
		}
	})
	scheme := runtime.NewScheme()
	scheme.AddKnownTypeWithName(widget, &propertytest.Widget[propertytest.Value[int64]]{})
	assert.Empty(t, fieldsFound(t, load(t, omitsZero, pipeline.WithScheme(scheme)), property.Converts()), "the Go type cannot tell")

	sound := converting(func(propertytest.Spec) {})
	failing := pipeline.WithWebhook("widgets."+group, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if r.Body = io.NopCloser(bytes.NewReader(body)); bytes.Contains(body, []byte(`"key":true`)) {
			http.Error(w, "no keys", http.StatusInternalServerError)
			return
		}
		sound.Webhooks().ServeHTTP(w, r)
	}))
	assert.Equal(t, []string{"spec.tls.key"}, fieldsFound(t, load(t, sound, failing), property.Converts()))
}

func TestDisagreements(t *testing.T) {
	t.Parallel()
	const routes = `properties: {routes: {type: array, maxItems: 4, items: {type: object, required: [host, port],
		properties: {host: {type: string, enum: [a, b]}, port: {type: integer, minimum: 1, maximum: 3}}}}}`
	unique := func(same string) propertytest.API {
		return propertytest.API{Schema: routes, Policy: "object.spec.?routes.orValue([]).all(a, object.spec.routes.exists_one(b, " + same + "))"}
	}
	defaulting := func(value int) propertytest.API {
		return propertytest.API{Schema: fmt.Sprintf("properties: {value: {type: integer, default: %d}}", value)}
	}
	const colours = "properties: {colour: {type: string%s}}"
	listing := pipeline.WithValidator("colours", func(_ context.Context, r *pipeline.Review) error {
		switch r.Object.Object["spec"].(map[string]any)["colour"] {
		case nil, "red", "teal", "mauve":
			return nil
		}
		return errors.New("colour must be one of red, teal or mauve")
	})
	for want, pair := range map[string][2]*pipeline.Pipeline{
		"spec.routes": {load(t, unique("a.host == b.host")), load(t, unique("a.host == b.host && a.port == b.port"))},
		"spec.value":  {load(t, defaulting(1)), load(t, defaulting(2))},
		"spec.colour": {load(t, propertytest.API{Schema: fmt.Sprintf(colours, ", enum: [red, teal]")}), load(t, propertytest.API{Schema: fmt.Sprintf(colours, "")}, listing)},
	} {
		for _, sides := range [][2]*pipeline.Pipeline{pair, {pair[1], pair[0]}} {
			if found := fieldsFound(t, sides[0], property.AgreesWith(sides[1])); assert.Len(t, found, 1, want) {
				assert.Contains(t, found[0], want)
			}
		}
	}
}
