package deploy

import (
	"errors"
	"maps"
	"regexp"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/admitsim/admitsim/internal/deploy/object"
	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/trace/secret"
	"github.com/admitsim/admitsim/pipeline"
)

// Variables often come from Secrets, and may be put in anywhere. So this file masks their values in all that leaves a check.

var number = regexp.MustCompile(`^-?\d`)

func (c *Check) varMasker() *secret.Masker {
	var values []any
	for _, value := range slices.AppendSeq(slices.Clone(c.Origins.hidden), maps.Values(c.Vars)) {
		values = append(values, value)
		if read, err := yaml.YAMLToJSON([]byte(value)); err == nil && number.Match(read) { // as 0123 is 83 in a manifest
			values = append(values, string(read))
		}
	}
	if values == nil {
		return nil
	}
	m := secret.Of(map[string]any{"stringData": values})
	m.CopiesOnly = true
	return m
}

func (c *Check) maskRemarks() {
	m := c.varMasker()
	for i := range c.Remarks {
		c.Remarks[i].Message = m.Text(c.Remarks[i].Message)
	}
	c.Unreadable = c.maskErrors(c.Unreadable)
}

func (c *Check) maskErrors(err error) error {
	m := c.varMasker()
	if m == nil || err == nil || m.Text(err.Error()) == err.Error() {
		return err
	}
	var masked []error
	for _, problem := range pipeline.Problems(err) {
		masked = append(masked, &manifest.Error{Position: manifest.Position(problem.Position), Err: errors.New(m.Text(problem.Message))})
	}
	return errors.Join(masked...)
}

func (c *Check) masking(take func(object.Outcome) error) func(object.Outcome) error {
	m := c.varMasker()
	if m == nil {
		return take
	}
	mask := func(texts ...*string) {
		for _, text := range texts {
			*text = m.Text(*text)
		}
	}
	return func(out object.Outcome) error {
		mask(&out.TraceText)
		for i := range out.Violations {
			mask(&out.Violations[i].Message, &out.Violations[i].Field)
		}
		for i := range out.Withheld {
			mask(&out.Withheld[i].Message)
		}
		for i := range out.Remarks {
			mask(&out.Remarks[i].Message)
		}
		for i := range out.Caveats {
			mask(&out.Caveats[i].Message)
		}
		for i, step := range out.Trace {
			mask(&out.Trace[i].Detail, &out.Trace[i].Field)
			for j := range step.Changes {
				change, anywhere := &step.Changes[j], fieldref.Path{}.Child("value")
				mask(&change.Field)
				change.Old, change.New = maskKeys(m, m.Value(anywhere, change.Old)), maskKeys(m, m.Value(anywhere, change.New))
			}
		}
		if out.Saved != nil {
			out.Saved = &unstructured.Unstructured{Object: maskKeys(m, m.Value(nil, out.Saved.Object)).(map[string]any)}
		}
		return take(out)
	}
}

// maskKeys is for a variable in a key, and for one in what managedFields name an item by.
func maskKeys(m *secret.Masker, value any) any {
	switch value := value.(type) {
	case map[string]any:
		masked := make(map[string]any, len(value))
		for _, key := range slices.Sorted(maps.Keys(value)) {
			masked[m.Text(key)] = maskKeys(m, value[key])
		}
		return masked
	case []any:
		masked := make([]any, len(value))
		for i, item := range value {
			masked[i] = maskKeys(m, item)
		}
		return masked
	}
	return value
}
