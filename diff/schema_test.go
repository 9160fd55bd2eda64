package diff_test

import (
	"strings"
	"testing"
)

const (
	text      = "type: string"
	whole     = "type: integer"
	open      = "x-kubernetes-preserve-unknown-fields: true"
	texts     = "type: array, items: {type: string}"
	ports     = "type: array, maxItems: 8, items: {type: object, required: [name, port], properties: {name: {type: string, maxLength: 9}, port: {type: integer}}}"
	byName    = ", x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [name]"
	byBoth    = ", x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [name, port]"
	labels    = "type: object, additionalProperties: {type: string}"
	pairOf    = "type: object, properties: {a: {type: string}, b: {type: string}}"
	oneOfPair = ", oneOf: [{required: [a]}, {required: [b]}]"
	ratchets  = "breaking spec.x refused/ratcheted proven"
	inside    = "breaking spec.x refused/restricted proven"
	widened   = "safe spec.x proven"
)

func TestCommonChanges(t *testing.T) {
	run(t, []row{
		{"optional field added", app(spec("")), field(text), widened},
		{"enum value added", field(text + ", enum: [a]"), field(text + ", enum: [a, b]"), widened},
		{"required field added", app(spec("")), app(spec("x: {type: string}", "required: [x]")), inside},
		{"field removed", field(text), app(spec("")), "data-loss spec.x pruned/pruned proven"},
		{"type changed", field(text), field(whole), "breaking spec.x refused/restricted proven"},
		{"enum value removed", field(text + ", enum: [a, b]"), field(text + ", enum: [a]"), ratchets},
		{"nothing changed", field(text), field(text + ", nullable: false"), ""},
	})
}

func TestFields(t *testing.T) {
	run(t, []row{
		{"made required", field(text), app(spec("x: {type: string}", "required: [x]")), inside},
		{"no longer required", app(spec("x: {type: string}", "required: [x]")), field(text), widened},
		{"required with a default", app(spec("")), app(spec("x: {type: string, default: a}", "required: [x]")), "safe spec.x altered/altered proven"},
		{"default makes up for required", field(text + ", default: a"), app(spec("x: {type: string, default: a}", "required: [x]")), "safe spec.x"},
		{"required inside a new optional object", app(spec("")), field(pairOf + ", required: [a]"), widened},
		{"removed under preserve", app(spec("x: {type: string}", open)), app(spec("", open)), "safe spec.x"},
		{"removed under preserve with its default", app(spec("x: {type: string, default: a}", open)), app(spec("", open)), "breaking spec.x altered/unaffected proven"},
		{"added under preserve", app(spec("", open)), app(spec("x: {type: string}", open)), ratchets},
		{"object added under preserve", app(spec("", open)), app(spec("x: {"+pairOf+"}", open)), "data-loss spec.x pruned/pruned proven"},
		{"preserve added", field(pairOf), field(pairOf + ", " + open), widened},
		{"preserve removed", field(pairOf + ", " + open), field(pairOf), "data-loss spec.x pruned/pruned proven"},
		{"metadata declared", app(spec("")), app(spec("") + ", kind: {type: string}, metadata: {type: object}"), ""},
		{"name restricted", app(spec("")), app(spec("") + ", metadata: {type: object, properties: {name: {type: string, maxLength: 9}}}"), "breaking metadata.name refused/ratcheted proven"},
		{"map values restricted", field(labels), field("type: object, additionalProperties: {type: string, maxLength: 3}"), "breaking spec.x[*] refused/ratcheted proven"},
		{"map becomes object", field(labels), field(pairOf), "data-loss spec.x pruned/pruned proven"},
		{"object becomes map", field(pairOf), field(labels), "safe spec.x"},
		{"open object becomes map", field("type: object, " + open), field(labels), "breaking spec.x[*] refused/ratcheted proven"},
		{"embedded", field("type: object, " + open), field("type: object, x-kubernetes-embedded-resource: true, " + open), "breaking spec.x refused/locked proven"},
		{"no longer embedded", field(pairOf + ", x-kubernetes-embedded-resource: true"), field(pairOf), "data-loss spec.x pruned/pruned proven"},
		{"no longer embedded but open", field("type: object, x-kubernetes-embedded-resource: true, " + open), field("type: object, " + open), "safe spec.x"},
		{"description", field(text + ", description: a"), field(text + ", description: b, title: c"), "safe spec.x"},
	})
}

func TestTypesAndDefaults(t *testing.T) {
	const either = "x-kubernetes-int-or-string: true"
	run(t, []row{
		{"integer to number", field(whole), field("type: number"), "safe spec.x"},
		{"number to integer", field("type: number"), field(whole), ratchets},
		{"to int-or-string", field(whole), field(either + ", anyOf: [{type: integer}, {type: string}]"), "safe spec.x"},
		{"from int-or-string", field(either), field(text), "breaking spec.x refused/restricted proven"},
		{"object to string", field(pairOf), field(text), "data-loss spec.x refused/pruned proven"},
		{"wider type under a rule", field(whole + ", " + rule("string(self) != ''")), field(either + ", " + rule("string(self) != ''")), "not-judged spec.x unknown/unknown"},
		{"nullable", field(text), field(text + ", nullable: true"), "safe spec.x altered/unaffected proven"},
		{"nullable with an enum", field(text + ", enum: [a]"), field(text + ", enum: [a], nullable: true"), "breaking spec.x refused/unaffected proven"},
		{"nullable with a default", field(text + ", default: a"), field(text + ", default: a, nullable: true"), "breaking spec.x altered/unaffected proven"},
		{"nullable under a oneOf", field(pairOf + oneOfPair), field(strings.Replace(pairOf, "a: {", "a: {nullable: true, ", 1) + oneOfPair), "not-judged spec.x.a unknown/unknown"},
		{"no longer nullable", field(text + ", nullable: true"), field(text), "data-loss spec.x pruned/pruned proven"},
		{"default added", field(text), field(text + ", default: a"), "not-judged spec.x altered/altered proven"},
		{"default changed", field(text + ", default: a"), field(text + ", default: b"), "breaking spec.x altered/unaffected proven"},
		{"default removed", field(text + ", default: a"), field(text), "breaking spec.x altered/unaffected proven"},
		{
			"default that a rule refuses",
			app(spec("x: {type: string}", rule("!(has(self.x) && has(self.note))"))),
			app(spec("x: {type: string, default: a}", rule("!(has(self.x) && has(self.note))"))), inside,
		},
		{
			"a new default that a rule counts", field(pairOf + ", " + rule("size(dyn(self)) <= 2")),
			field(strings.Replace(pairOf, "a: {", "c: {type: string, default: c}, a: {", 1) + ", " + rule("size(dyn(self)) <= 2")), "not-judged spec.x.c altered/altered proven",
		},
		{
			"a default of entries under a rule", field(labels + ", " + rule("size(self) <= 1")),
			field(strings.Replace(labels, "string", "string, default: a", 1) + ", " + rule("size(self) <= 1")), "not-judged spec.x[*] altered/altered",
		},
	})
}

func TestKeywords(t *testing.T) {
	run(t, []row{
		{"enum introduced", field(text), field(text + ", enum: [a]"), ratchets},
		{"enum dropped", field(text + ", enum: [a]"), field(text), widened},
		{"enum reordered", field(text + ", enum: [a, b]"), field(text + ", enum: [b, a]"), "safe spec.x"},
		{"maximum lowered", field(whole + ", maximum: 9"), field(whole + ", maximum: 5"), ratchets},
		{"maximum raised", field(whole + ", maximum: 5"), field(whole + ", maximum: 9"), widened},
		{"maximum beyond its format", field(whole + ", format: int32, maximum: 5"), field(whole + ", format: int32, maximum: 4294967295"), ratchets},
		{"minimum that is no integer", field(whole + ", minimum: 1"), field(whole + ", minimum: 0.5"), ratchets},
		{"one field required twice", field(pairOf + ", required: [a, a]"), field(pairOf + ", required: [a, a], minProperties: 2"), inside},
		{"a rule becomes a looser keyword", field(whole + ", " + rule("self >= 1")), field(whole + ", minimum: 0"), "not-judged spec.x unknown/unknown; safe spec.x"},
		{"a rule becomes a tighter keyword", field(whole + ", " + rule("self >= 1")), field(whole + ", minimum: 2"), ratchets + "; safe spec.x"},
		{
			"oneOf gains a new field", field(pairOf + oneOfPair),
			field(strings.Replace(pairOf, "a: {", "c: {type: string}, a: {", 1) + strings.Replace(oneOfPair, "[{", "[{required: [c]}, {", 1)), widened + "; safe spec.x.c",
		},
		{"minimum added", field(whole), field(whole + ", minimum: 0"), ratchets},
		{"minimum made exclusive", field("type: number, minimum: 0"), field("type: number, minimum: 0, exclusiveMinimum: true"), ratchets},
		{"the same whole numbers", field(whole + ", minimum: 1"), field(whole + ", minimum: 0, exclusiveMinimum: true"), "safe spec.x"},
		{"maxLength under a pattern", field(text + ", pattern: '^[a-z]+-[0-9]+$'"), field(text + ", pattern: '^[a-z]+-[0-9]+$', maxLength: 40"), ratchets},
		{"lengths that the pattern implied", field(text + ", pattern: '^[a-z]{1,5}$'"), field(text + ", pattern: '^[a-z]{1,5}$', minLength: 1, maxLength: 5"), "safe spec.x; safe spec.x"},
		{"length that the enum implied", field(text + ", enum: [ab]"), field(text + ", enum: [ab], maxLength: 2"), "safe spec.x"},
		{"maxItems", field(texts), field(texts + ", maxItems: 3"), inside},
		{"minItems", field(texts), field(texts + ", minItems: 1"), ratchets},
		{"maxProperties", field(labels), field(labels + ", maxProperties: 2"), inside},
		{"too large to prove", field(texts), field(texts + ", maxItems: 100000"), "breaking spec.x refused/ratcheted"},
		{"multipleOf added", field(whole), field(whole + ", multipleOf: 2"), ratchets},
		{"multipleOf divided", field(whole + ", multipleOf: 4"), field(whole + ", multipleOf: 2"), widened},
		{"a fraction divided", field("type: number, multipleOf: 0.5"), field("type: number, multipleOf: 0.25"), "not-judged spec.x unknown/unknown"},
		{"pattern narrowed", field(text + ", pattern: '^x[a-z0-9]+$'"), field(text + ", pattern: '^x[a-z]+$'"), ratchets},
		{"pattern rewritten", field(text + ", pattern: '^[a-z]+$'"), field(text + ", pattern: '^[a-z][a-z]*$'"), "safe spec.x"},
		{"pattern widened", field(text + ", pattern: '^[a-z]+$'"), field(text + `, pattern: '^[a-z]+\.?$'`), widened},
		{"pattern narrowed by one rare string", field(text + ", pattern: '^[a-z]{9}$'"), field(text + ", pattern: '^([a-y]|.{4}[a-y]|z.{7}[a-y])'"), ratchets},
		{"pattern removed", field(text + ", pattern: '^[a-z]+$'"), field(text), widened},
		{"format changed", field(text + ", format: ipv4"), field(text + ", format: ipv6"), ratchets},
		{"format that nobody checks", field(text), field(text + ", format: colour"), "safe spec.x"},
		{"int64 to int32", field(whole + ", format: int64"), field(whole + ", format: int32"), ratchets},
		{"oneOf added", field(pairOf), field(pairOf + ", oneOf: [{required: [a]}, {required: [b]}]"), ratchets},
		{"not added", field(text), field(text + ", not: {enum: [root]}"), ratchets},
		{"anyOf widened", field(pairOf + ", anyOf: [{required: [a]}]"), field(pairOf + ", anyOf: [{required: [a]}, {required: [b]}]"), widened},
	})
}

func TestLists(t *testing.T) {
	item := func(keywords string) string {
		return "type: array, items: {type: object, required: [name], properties: {name: {type: string}, port: {type: integer" + keywords + "}}}"
	}
	run(t, []row{
		{"atomic spelled out", field(texts), field(texts + ", x-kubernetes-list-type: atomic"), "safe spec.x"},
		{"to set", field(texts), field(texts + ", x-kubernetes-list-type: set"), ratchets},
		{"to map", field(ports), field(ports + byName), ratchets},
		{"to atomic", field(ports + byName), field(ports), "breaking spec.x unaffected/restricted proven"},
		{"fewer keys", field(ports + byBoth), field(ports + byName), ratchets},
		{"more keys", field(ports + byName), field(ports + byBoth), "not-judged spec.x unknown/unknown"},
		{"atomic object", field(pairOf), field(pairOf + ", x-kubernetes-map-type: atomic"), "breaking spec.x unaffected/restricted proven"},
		{"granular object", field(pairOf + ", x-kubernetes-map-type: atomic"), field(pairOf), "safe spec.x"},
		{"ratcheting in an atomic list", field(item("")), field(item(", minimum: 1")), "breaking spec.x[*].port refused/restricted proven"},
		{"ratcheting in a keyed list", field(item("") + byName), field(item(", minimum: 1") + byName), "breaking spec.x[*].port refused/ratcheted proven"},
	})
}

func TestRules(t *testing.T) {
	filter := func(kinds, more, rules string) string {
		return field("type: object, required: [kind], properties: {kind: {type: string, enum: [" + kinds + "]}" + more + "}" + rules)
	}
	tied := ", " + rule("self.kind == 'B' ? has(self.b) : !has(self.b)")
	run(t, []row{
		{"added", field(text), field(text + ", " + rule("size(self) > 5")), ratchets},
		{"added to an object", field(pairOf), field(pairOf + ", " + rule("!(has(self.a) && has(self.b))")), inside},
		{"removed", field(text + ", " + rule("size(self) > 5")), field(text), "safe spec.x"},
		{"tightened", field(whole + ", " + rule("self < 50")), field(whole + ", " + rule("self < 20")), ratchets},
		{"rewritten", field(whole + ", " + rule("self < 50")), field(whole + ", " + rule("self - 50 < 0")), "not-judged spec.x unknown/unknown"},
		{"looser bound", field(whole + ", " + rule("self < 50")), field(whole + ", " + rule("60 > self")), "safe spec.x"},
		{"longer list", field(text + ", " + rule("self in ['A', 'B']")), field(text + ", " + rule("self in ['A', 'B', 'C']")), "safe spec.x"},
		{"conjunct dropped", field(pairOf + ", " + rule("has(self.a) && self.a != 'x'")), field(pairOf + ", " + rule("has(self.a)")), "safe spec.x"},
		{"conjunct dropped that kept it from creates", field(whole + ", " + rule("self > 5 && self >= oldSelf")), field(whole + ", " + rule("self > 5")), ratchets},
		{
			"looser, but on a field that gains a default",
			field(pairOf + ", " + rule("!has(self.a) || self.a == 'x'")),
			field("type: object, properties: {a: {type: string, default: z}, b: {type: string}}, " + rule("!has(self.a) || self.a in ['x', 'y']")),
			"breaking spec.x refused/restricted proven; not-judged spec.x.a altered/altered proven",
		},
		{"laid out anew", field(whole + ", " + rule("self<50")), field(whole + ", " + rule("(self  < 50)")), ""},
		{"message", field(whole + ", " + rule("self < 5")), field(whole + ", x-kubernetes-validations: [{rule: self < 5, message: large}]"), "safe spec.x"},
		{"on the name", app(spec("")), strings.Replace(app(spec("")), "{type: object,", "{type: object, "+rule("size(self.metadata.name) <= 63")+",", 1), "breaking refused/locked proven"},
		{"unique items", field(ports), field(ports + ", " + rule("self.all(a, self.exists_one(b, a.name == b.name))")), inside},
		{"immutable", field(text), field(text + ", " + rule("self == oldSelf")), "breaking spec.x unaffected/restricted proven"},
		{"immutable object", field(pairOf), field(pairOf + ", " + rule("self == oldSelf")), "breaking spec.x unaffected/restricted proven"},
		{"transition never ratchets", field(whole), field(whole + ", " + rule("self >= oldSelf && self > 5")), "breaking spec.x unaffected/locked proven"},
		{"only about what is new", filter("A", "", ""), filter("A, B", ", b: {type: string}", tied), "safe spec.x; safe spec.x.b; safe spec.x.kind proven"},
		{"about an old enum value", filter("A, B", "", ""), filter("A, B", ", b: {type: string}", tied), "breaking spec.x refused/ratcheted proven; safe spec.x.b proven"},
		{
			"about a new field with a default", filter("A", "", ""), filter("A", ", b: {type: string, default: b}", tied),
			"breaking spec.x refused/ratcheted proven; safe spec.x.b altered/altered proven",
		},
		{
			"proof that has to meet an old rule",
			filter("A, B", ", b: {type: string}", tied), filter("A, B", ", b: {type: string, maxLength: 3}", tied), "breaking spec.x.b refused/ratcheted proven",
		},
	})
}

func TestStatus(t *testing.T) {
	status := func(head, phase string) string {
		return definition(version(storedV1+head, spec("")+", status: {type: object, properties: {ready: {type: boolean}, "+phase+"}}"))
	}
	const sub = ", subresources: {status: {}}"
	run(t, []row{
		{"enum value removed", status(sub, "phase: {type: string, enum: [a, b]}"), status(sub, "phase: {type: string, enum: [a]}"), "breaking status.phase unaffected/ratcheted proven"},
		{"field removed", status(sub, "phase: {type: string}"), status(sub, ""), "data-loss status.phase unaffected/pruned proven"},
		{"with no subresource", status("", "phase: {type: string}"), status("", ""), "data-loss status.phase pruned/pruned proven"},
		{"subresource added", status("", ""), status(sub, ""), "breaking status pruned/restricted proven"},
		{"subresource removed", status(sub, ""), status("", ""), "breaking unaffected/restricted"},
	})
}
