package lint_test

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/lint"
	"github.com/admitsim/admitsim/pipeline"
)

const immutable = `x-kubernetes-validations: [{rule: self == oldSelf}]`

// dodges reports whether two updates lead from one object to another that one update cannot.
func dodges(t *testing.T, root, from, via, to string) bool {
	t.Helper()
	update := func(old, now string) bool { return admit(t, root, pipeline.Update(widget(old), widget(now))).Allowed() }
	require.True(t, admit(t, root, pipeline.Create(widget(from))).Allowed())
	require.False(t, update(from, to))
	return update(from, via) && update(via, to)
}

func TestDodges(t *testing.T) {
	const (
		id       = "properties: {id: {type: integer, " + immutable + "}}, "
		from, to = "spec: {id: 1}", "spec: {id: 2}"
	)
	union := func(kind string) string {
		return spec("required: [kind], properties: {kind: {type: string, " + kind + "}, id: {type: integer, " + immutable + "}}, " + rules("has(self.id) == (self.kind == 'A')"))
	}
	list := func(item, list string) string {
		return spec("required: [l], properties: {l: {type: array, maxItems: 4, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [k], " + list +
			"items: {type: object, " + item + ", properties: {k: {type: integer}, id: {type: integer, " + immutable + "}}}}}")
	}
	for _, tc := range []struct{ name, root, from, via, to, removing string }{
		{"optional", spec(id), from, "spec: {}", to, "spec.id"},
		{"required", spec(id + "required: [id]"), from, "spec: {}", to, ""},
		{"defaulted", spec("properties: {id: {type: integer, default: 0, " + immutable + "}}"), from, "spec: {}", to, ""},
		{"nullable", spec("required: [id], properties: {id: {type: integer, nullable: true, " + immutable + "}}"), from, "spec: {id: null}", to, "spec.id"},
		{"optional parent", "properties: {spec: {type: object, " + id + "required: [id]}}", from, "", to, "spec"},
		{"both optional", "properties: {spec: {type: object, " + id + "}}", from, "", to, "spec.id or spec"},
		{"guard on an optional parent", "properties: {spec: {type: object, " + id + rules("!has(oldSelf.id) || has(self.id)") + "}}", from, "", to, "spec"},
		{"cannot be removed", spec(id + rules("!has(oldSelf.id) || has(self.id)")), from, "spec: {}", to, ""},
		{"cannot be added", spec(id + rules("has(oldSelf.id) || !has(self.id)")), from, "spec: {}", to, ""},
		{"same presence", spec(id + rules("has(oldSelf.id) == has(self.id)")), from, "spec: {}", to, ""},
		{"optionals", spec(id + rules("oldSelf.?id == self.?id")), from, "spec: {}", to, ""},
		{"fallbacks", spec(id + rules("oldSelf.?id.orValue(0) == self.?id.orValue(0)")), from, "spec: {}", to, ""},
		{"required by a rule", spec(id + rules("has(self.id)")), from, "spec: {}", to, ""},
		{"immutable parent", spec(id + immutable), from, "spec: {}", to, ""},
		{"guard at the root", spec(id) + ", " + rules("has(self.spec.id) || !has(oldSelf.spec.id)"), from, "spec: {}", to, ""},
		{"no guard, despite has", spec(id + rules("!has(self.id) || self.id > 0")), from, "spec: {}", to, "spec.id"},
		{"union", union(""), "spec: {kind: A, id: 1}", "spec: {kind: B}", "spec: {kind: A, id: 2}", "spec.id"},
		{"union of a fixed kind", union(immutable), "spec: {kind: A, id: 1}", "spec: {kind: B}", "spec: {kind: A, id: 2}", ""},
		{"optional oldSelf", spec(`properties: {id: {type: integer, x-kubernetes-validations: [{rule: "oldSelf.orValue(self) == self", optionalOldSelf: true}]}}`),
			from, "spec: {}", to, "spec.id"},
		{"optional oldSelf that checks additions", spec(`properties: {id: {type: integer, x-kubernetes-validations: [{rule: "oldSelf.orValue(1) == self", optionalOldSelf: true}]}}`),
			from, "spec: {}", to, ""},
		{"optional in an item", list("required: [k]", ""), "spec: {l: [{k: 1, id: 1}]}", "spec: {l: [{k: 1}]}", "spec: {l: [{k: 1, id: 2}]}", "spec.l[*].id"},
		{"required in an item", list("required: [k, id]", ""), "spec: {l: [{k: 1, id: 1}]}", "spec: {l: [{k: 1}]}", "spec: {l: [{k: 1, id: 2}]}", ""},
		{"guard on the list", list("required: [k]", rules("oldSelf.all(x, x in self)")+", "), "spec: {l: [{k: 1, id: 1}]}", "spec: {l: [{k: 1}]}", "spec: {l: [{k: 1, id: 2}]}", ""},
	} {
		t.Run(tc.name, func(t *testing.T) {
			assert.Equal(t, tc.removing != "", dodges(t, tc.root, tc.from, tc.via, tc.to), "the server")
			found := findings(t, tc.root, lint.DodgeableRule)
			if tc.removing == "" {
				assert.Empty(t, found)
			} else if assert.Len(t, found, 1) {
				assert.Equal(t, lint.Warning, found[0].Severity)
				assert.Contains(t, found[0].Message, "removing "+tc.removing+" in one update")
			}
		})
	}
}

func TestTheFixForADodgeWorks(t *testing.T) {
	const id = "properties: {an-id: {type: integer, " + immutable + "}}, "
	fix := regexp.MustCompile(`add the rule (.*) to spec\.$`).FindStringSubmatch(findings(t, spec(id), lint.DodgeableRule)[0].Message)
	require.NotNil(t, fix)
	assert.Empty(t, run(t, crdText(spec(id+rules(fix[1])))).Findings)
	assert.False(t, dodges(t, spec(id+rules(fix[1])), "spec: {an-id: 1}", "spec: {}", "spec: {an-id: 2}"))
}

func TestDodgeInTheStatusIsANote(t *testing.T) {
	found := findings(t, "properties: {status: {type: object, properties: {id: {type: integer, "+immutable+"}}}}", lint.DodgeableRule)
	require.Len(t, found, 1)
	assert.Equal(t, lint.Note, found[0].Severity)
}
