package client

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/fluxcd/pkg/envsubst"
	"k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"

	"github.com/admitsim/admitsim/internal/deploy/object"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/upstream"
	"github.com/admitsim/admitsim/pipeline"
)

// This file has what Flux does to manifests before it applies any: it decrypts, and then substitutes.

// A fluxBuild is what became of a manifest on its way to Flux's apply.
type fluxBuild struct {
	encrypted bool
	// removed are the encrypted fields that the manifest is judged without.
	removed []fieldref.Path
}

// BuildAsFlux makes of an object what Flux would go on with.
func BuildAsFlux(o *object.Given, vars map[string]string) (err error) {
	if len(vars) == 0 && !o.Mentions(`"sops"`) || o.IsExport() {
		return nil
	}
	written, built := o.Object(), &fluxBuild{}
	fields := written.Object
	if _, built.encrypted = fields["sops"].(map[string]any); built.encrypted {
		delete(fields, "sops")
		built.dropEncrypted(fields, nil, o.Is(object.SecretKind))
	}
	if len(vars) > 0 && !says(written, "substitute", "disabled") {
		if fields, err = substitute(fields, vars); err != nil {
			if o.Is(object.SecretKind) && !errors.As(err, new(unsetError)) { // the cause may quote a value
				err = errors.New("the result is no valid manifest")
			}
			return o.Problem(fmt.Errorf("substituting the variables: %w", err))
		}
	}
	o.Become(o.Doc.Rewritten(fields))
	o.Amend = built.remark
	return nil
}

// An unsetError names a variable that has no value and no default.
type unsetError string

func (e unsetError) Error() string {
	return fmt.Sprintf("${%s} is not set, so Flux fails the whole build; give it a value or a default, or write $${%[1]s}", string(e))
}

func substitute(fields map[string]any, vars map[string]string) (substituted map[string]any, err error) {
	text, err := yaml.Marshal(fields)
	if err != nil {
		return nil, err
	}
	var last string
	result, err := envsubst.Eval(string(text), func(name string) (value string, set bool) {
		value, set = vars[name]
		last = name
		return value, set
	})
	if _, set := vars[last]; err != nil && last != "" && !set { // a text that cannot be parsed looks up nothing
		return nil, unsetError(last)
	} else if err != nil {
		return nil, err
	}
	if data, err := yaml.YAMLToJSON([]byte(result)); err != nil || json.Unmarshal(data, &substituted) != nil {
		return nil, errors.New("the result is no valid manifest; a value may need quotes") // the cause may quote that value
	}
	return substituted, nil
}

func isEncrypted(value any) bool {
	text, _ := value.(string)
	return strings.HasPrefix(text, "ENC[") && strings.HasSuffix(text, "]")
}

// standIns are an empty JSON object, which every type of Secret takes for a value.
var standIns = map[string]string{"data": "e30=", "stringData": "{}"}

// dropEncrypted keeps a Secret's keys, which its type may ask for.
func (b *fluxBuild) dropEncrypted(value any, path fieldref.Path, isSecret bool) any {
	switch value := value.(type) {
	case map[string]any:
		for key, child := range value {
			switch {
			case !isEncrypted(child):
				value[key] = b.dropEncrypted(child, path.Child(key), isSecret)
			case isSecret && len(path) == 1 && standIns[path[0].Key] != "":
				value[key] = standIns[path[0].Key]
				b.removed = append(b.removed, fieldref.Path{}.Child("data"))
			default:
				delete(value, key)
				b.removed = append(b.removed, path.Child(key))
			}
		}
	case []any:
		if slices.ContainsFunc(value, isEncrypted) {
			b.removed = append(b.removed, path)
		}
		value = slices.DeleteFunc(value, isEncrypted)
		for i, item := range value {
			value[i] = b.dropEncrypted(item, path.At(i), isSecret)
		}
		return value
	}
	return value
}

// remark tells of the build. A denial that the removed values may have caused is no verdict.
func (b fluxBuild) remark(out *object.Outcome) {
	unrelated := func(v pipeline.Violation) bool {
		at, err := fieldref.Parse(v.Field)
		return !slices.ContainsFunc(b.removed, func(removed fieldref.Path) bool {
			isMissed := func(step fieldref.Step) bool { return upstream.IsAboutMissingKey(v.Message, step.Key) } // an emptied map is dropped
			return v.Field != "" && err == nil && removed.HasPrefix(at) || slices.ContainsFunc(removed, isMissed)
		})
	}
	switch {
	case out.Denied() && len(b.removed) > 0 && !slices.ContainsFunc(out.Violations, unrelated):
		*out = out.Object.Skip("SOPS has encrypted values that the verdict depends on")
	case b.encrypted:
		out.Note("it is judged without the values that SOPS has encrypted")
	}
}
