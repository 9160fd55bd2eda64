package lint

import (
	"fmt"
	"maps"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/admitsim/admitsim/internal/apiserver/crd/cost"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/shape"
	"github.com/admitsim/admitsim/internal/upstream"
	"github.com/admitsim/admitsim/internal/upstream/older"
)

// This file finds the fields and formats that an older release lacks, and the rules that cost too much there.

func (v *version) checkOlderFields(oldest upstream.Release) {
	lacks := func(at spot, name string, since older.Change) {
		if since.After(oldest) {
			v.report(MinKubernetes, Error, at, fmt.Sprintf("Kubernetes %s does not have %s, so it drops the field or refuses the CRD. "+
				"Remove it, or raise the minimum to %s.", oldest, name, upstream.Release(since)))
		}
	}
	for _, r := range v.Rules() {
		used := map[string]bool{
			"messageExpression": r.MessageExpression != "", "reason": r.Reason != nil, "fieldPath": r.FieldPath != "", "optionalOldSelf": r.OptionalOldSelf != nil,
		}
		for _, name := range slices.Sorted(maps.Keys(used)) {
			if used[name] {
				lacks(v.atRule(r, name), name, older.RuleFields[name])
			}
		}
	}
	for i, written := range v.written {
		if len(written.SelectableFields) > 0 && slices.Contains(v.names, written.Name) {
			at := v.locateAt("", fieldref.Path{}.Child("spec").Child("versions").At(i).Child("selectableFields"))
			lacks(spot{Location: at, subject: "selectableFields"}, "selectableFields", older.SelectableFields)
		}
	}
}

func (v *version) checkOlderFormats(oldest upstream.Release) {
	var numbers []*shape.Node
	for n := range v.Root.All() {
		switch {
		case n.Type == "integer" && n.Format == "int32" && (n.Minimum == nil || n.Maximum == nil) && len(n.Enum) == 0:
			numbers = append(numbers, n)
		case n.Type == "string" && n.OpenAPI.Format != "" && !knowsFormat(oldest, n.Format):
			needs := oldest + 1
			for !knowsFormat(needs, n.Format) {
				needs++
			}
			v.report(MinKubernetes, Warning, v.atKeyword(n, "format"), fmt.Sprintf(
				"Kubernetes %s does not know the format %s, and lets any string through. Add a pattern, or raise the minimum to %s.", oldest, n.Format, needs))
		}
	}
	// Nearly every generated CRD has some of these, so they get one note between them.
	if len(numbers) > 0 && older.NumbersHaveRanges.After(oldest) {
		v.report(MinKubernetes, Note, v.atKeyword(numbers[0], "format"), fmt.Sprintf(
			"Kubernetes %s does not hold a number to the format int32; fields with it and without both bounds: %d. "+
				"Give each a minimum and a maximum, or raise the minimum to %s.", oldest, len(numbers), upstream.Release(older.NumbersHaveRanges)))
	}
}

func knowsFormat(r upstream.Release, format string) bool {
	return len(validation.GetUnrecognizedFormats(&spec.Schema{SchemaProps: spec.SchemaProps{Format: format}}, r.Compatibility())) == 0
}

// checkOlderCosts keeps quiet about what is over its budget today, which checkCosts reports.
func (v *version) checkOlderCosts(oldest upstream.Release) {
	expressions, costs := v.expressions(), map[upstream.Release][]uint64{}
	for _, e := range expressions {
		costs[upstream.Newest] = append(costs[upstream.Newest], e.Cost)
	}
	costsOn := func(r upstream.Release) []uint64 {
		if _, known := costs[r]; !known {
			costs[r] = costs[upstream.Newest]
			if edited := v.Root.DeepCopy(); older.ForCosts(r, edited) {
				costs[r] = costsIn(edited, upstream.Newest, expressions...)
			}
		}
		return costs[r]
	}
	// check reports a figure that is over its budget on the oldest release.
	check := func(at spot, what string, budget uint64, figure func([]uint64) uint64) bool {
		if figure(costsOn(oldest)) <= budget || figure(costs[upstream.Newest]) > budget {
			return false
		}
		needs := oldest + 1
		for figure(costsOn(needs)) > budget {
			needs++
		}
		v.report(MinKubernetes, Error, at, fmt.Sprintf("Kubernetes %s refuses the CRD: there, the estimated cost of %s is %s. "+
			"It ignores a bound that later releases use. Make the rule cheaper or run on fewer values, or raise the minimum to %s.",
			oldest, what, againstBudget(figure(costsOn(oldest)), budget), needs))
		return true
	}
	refused := false
	for i, e := range expressions {
		at := v.atRule(e.of, e.Keyword)
		refused = check(at, "the "+e.Keyword, e.Budget, func(all []uint64) uint64 { return all[i] }) || refused
	}
	if !refused {
		check(v.atField(v.Root), "all the rules", cost.SchemaBudget, cost.Total)
	}
}
