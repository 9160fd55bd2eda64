package propertytest

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/admitsim/admitsim/property"
)

// A Bug is an API that breaks a property, and its twin that does not.
type Bug struct {
	Name, Property string
	Broken, Mended API
	// Other is what AgreesWith compares both with.
	Other API
	// Field is where the one finding is, and the path for Immutable.
	Field string
}

// Option returns the bug's property for one of its APIs in a group.
func (b Bug) Option(a API, group string) (property.Option, error) {
	switch b.Property {
	case "Decodes":
		return property.Decodes(a.Type), nil
	case "SurvivesUpdate":
		return property.SurvivesUpdate(a.Type), nil
	case "Stable":
		return property.Stable(), nil
	case "Converts":
		return property.Converts(), nil
	case "Immutable":
		return property.Immutable(b.Field), nil
	}
	other, err := b.Other.Pipeline(group)
	return property.AgreesWith(other), err
}

// Bugs returns them all.
func Bugs() []Bug {
	return slices.Concat(decoding(), writingBack(), mutating(), converting(), locking(), rewriting())
}

// Value is a spec with one field.
type Value[T any] struct {
	Value T `json:"value,omitempty"`
}

func valueOf[T any]() runtime.Object { return &Widget[Value[T]]{} }

func field(schema string) string { return "properties: {value: {" + schema + "}}" }

func rule(text string) string { return `, x-kubernetes-validations: [{rule: "` + text + `"}]` }

func decoding() []Bug {
	bug := func(name string, t runtime.Object, wide, narrow string) Bug {
		return Bug{Name: name, Property: "Decodes", Field: "spec.value", Broken: API{Schema: field(wide), Type: t}, Mended: API{Schema: field(narrow), Type: t}}
	}
	const (
		text     = "type: string, maxLength: 64"
		quantity = `x-kubernetes-int-or-string: true, maxLength: 64, pattern: '^[0-9]+(\.[0-9]+)?([KMG]i|[mkMG]|e[0-9]+(\.[0-9]+)?)?$'`
		time     = `type: string, format: date-time, pattern: '^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]([01]\d|2[0-3]):[0-5]\d)$'`
	)
	duration, parses := valueOf[*metav1.Duration](), text+rule("duration(self) >= duration('0s')")
	type listener struct {
		Protocol string `json:"protocol"`
		Port     uint16 `json:"port,omitempty"`
	}
	listeners := func(bounds string) API {
		return API{Type: valueOf[[]listener](), Schema: field(`type: array, maxItems: 4, items: {type: object, required: [protocol], properties: {
			protocol: {type: string, enum: [Unix, Pipe, TCP]}, port: {type: integer, minimum: 1` + bounds + `}}` + rule("has(self.port) == (self.protocol == 'TCP')") + "}")}
	}
	type guarded struct {
		Image string `json:"image"`
		Mode  string `json:"mode"`
		Burst int8   `json:"burst"`
	}
	behindWebhook := func(bounds string) API {
		return API{
			Type: &Widget[guarded]{}, Schema: "properties: {image: {type: string}, mode: {type: string, enum: [Steady, Bursty]}, burst: {type: integer" + bounds + "}}",
			Validate: func(spec, _ Spec) string {
				switch image, _ := spec["image"].(string); {
				case image == "":
					return "image is required"
				case !strings.HasPrefix(image, "registry.example.com/"):
					return "image must start with registry.example.com/"
				case spec["burst"] != nil && spec["mode"] != "Bursty":
					return "not supported"
				}
				return ""
			},
		}
	}
	return []Bug{
		bug("days in the format duration", duration, "type: string, format: duration", parses),
		bug("days in a pattern", duration, text+`, pattern: '^[0-9]{1,4}(s|m|h|d)$'`, text+`, pattern: '^[0-9]{1,4}(s|m|h)$'`),
		bug("a duration that overflows", duration, text+`, pattern: '^[0-9]{1,7}(s|m|h)$'`, parses),
		bug("a quantity", valueOf[*resource.Quantity](), quantity, quantity+rule("type(self) == int || isQuantity(self)")),
		bug("a date for a time", valueOf[*metav1.Time](), "type: string, format: date", time),
		bug("a time in lower case", valueOf[*metav1.Time](), "type: string, format: date-time", time),
		bug("bytes", valueOf[[]byte](), "type: string", "type: string, format: byte"),
		bug("an unsigned integer", valueOf[uint64](), "type: integer", "type: integer, minimum: 0"),
		bug("a narrow integer", valueOf[int32](), "type: integer", "type: integer, format: int32"),
		bug("an integer or a string", valueOf[*intstr.IntOrString](), "x-kubernetes-int-or-string: true",
			"x-kubernetes-int-or-string: true"+rule("type(self) == string || (self >= -2147483648 && self <= 2147483647)")),
		{Name: "a port beside one protocol", Property: "Decodes", Field: "spec.value[*].port", Broken: listeners(""), Mended: listeners(", maximum: 65535")},
		{Name: "a field that a webhook guards", Property: "Decodes", Field: "spec.burst", Broken: behindWebhook(""), Mended: behindWebhook(", minimum: 0, maximum: 127")},
	}
}

// A level takes Max for High.
type level string

func (l *level) UnmarshalText(text []byte) error {
	*l = level(strings.Replace(string(text), "Max", "High", 1))
	return nil
}

func writingBack() []Bug {
	bug := func(name, schema string, broken, mended runtime.Object) Bug {
		return Bug{Name: name, Property: "SurvivesUpdate", Field: "spec.value", Broken: API{Schema: schema, Type: broken}, Mended: API{Schema: schema, Type: mended}}
	}
	type always struct {
		Value int64 `json:"value"`
	}
	type tls struct {
		Secret string `json:"secret"`
	}
	return []Bug{
		bug("false comes back as true", field("type: boolean, default: true"), valueOf[bool](), valueOf[*bool]()),
		bug("a field that the type lacks", field("type: string"), &Widget[struct{}]{}, valueOf[string]()),
		bug("a zero below the minimum", field("type: integer, minimum: 1"), &Widget[always]{}, valueOf[int64]()),
		bug("a required zero", "required: [value], "+field("type: integer"), valueOf[int64](), &Widget[always]{}),
		bug("a struct that is always written", field("type: object, required: [secret], properties: {secret: {type: string, minLength: 1}}"), valueOf[tls](), valueOf[*tls]()),
		bug("an immutable duration", field(`type: string, maxLength: 8, pattern: '^([0-9]{1,2}[hms])+$'`+rule("self == oldSelf")), valueOf[*metav1.Duration](), valueOf[string]()),
		bug("two members of an enum are read alike", field("type: string, enum: [Low, High, Max]"), valueOf[level](), valueOf[string]()),
		bug("a number that is rounded", field("type: number, minimum: 0, maximum: 1"), valueOf[float32](), valueOf[float64]()),
	}
}

func mutating() []Bug {
	sidecar := func(isThere func(args []any) bool) API {
		return API{
			Schema: "properties: {mesh: {type: string, enum: [None, Sidecar]}, args: {type: array, items: {type: string}}}",
			Mutate: func(spec Spec) {
				if args, _ := spec["args"].([]any); spec["mesh"] == "Sidecar" && !isThere(args) {
					spec["args"] = append(args, "--proxy")
				}
			},
		}
	}
	return []Bug{{
		Name: "a mutator that appends again", Property: "Stable", Field: "spec.args",
		Broken: sidecar(func([]any) bool { return false }), Mended: sidecar(func(args []any) bool { return slices.Contains(args, "--proxy") }),
	}}
}

func converting() []Bug {
	// rename calls the value otherwise in v2, and lets lose change it on the way there.
	rename := func(schema string, lose func(any) any) API {
		return API{Schema: field(schema), Convert: func(spec Spec, to string) {
			from, into := "renamed", "value"
			if to == "v2" {
				from, into = into, from
			}
			value := spec[from]
			if delete(spec, from); value != nil && to == "v2" {
				value = lose(value)
			}
			if value != nil {
				spec[into] = value
			}
		}}
	}
	bug := func(name, schema string, lose func(any) any) Bug {
		return Bug{Name: name, Property: "Converts", Field: "spec.value", Broken: rename(schema, lose), Mended: rename(schema, func(value any) any { return value })}
	}
	dropping := func(lost any) func(any) any {
		return func(value any) any {
			if value == lost {
				return nil
			}
			return value
		}
	}
	return []Bug{
		bug("one member of an enum is lost", "type: string, enum: [Low, Medium, High]", dropping("High")),
		bug("a zero is lost", "type: integer", dropping(int64(0))),
		bug("a text is cut at a colon", "type: string", func(value any) any { return strings.Split(value.(string), ":")[0] }),
		bug("a port's number becomes its name", "x-kubernetes-int-or-string: true", func(value any) any { return fmt.Sprint(value) }),
		bug("a third item is lost", "type: array, items: {type: integer}", func(value any) any { return value.([]any)[:min(len(value.([]any)), 2)] }),
	}
}

func locking() []Bug {
	locked := "type: string, maxLength: 16" + rule("self == oldSelf")
	stays := func(name string) string { return rule("!has(oldSelf." + name + ") || has(self." + name + ")") }
	storage := "properties: {storage: {type: object, required: [class], properties: {class: {" + locked + "}}}}"
	paused := "required: [value], properties: {paused: {type: boolean}, value: {type: integer}}"
	unlessPaused := func(unlocks bool) API {
		return API{Schema: paused, Validate: func(spec, old Spec) string {
			if old != nil && spec["value"] != old["value"] && (!unlocks || old["paused"] != true) {
				return "value is immutable"
			}
			return ""
		}}
	}
	// keeps is a required value with one rule and another.
	keeps := func(name, path, schema, broken, mended string) Bug {
		with := func(text string) API { return API{Schema: "required: [value], " + field(schema+rule(text))} }
		return Bug{Name: name, Property: "Immutable", Field: path, Broken: with(broken), Mended: with(mended)}
	}
	const texts = "type: string, minLength: 1, maxLength: 9"
	sizes := "type: array, minItems: 1, maxItems: 5, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [name], " +
		"items: {type: object, required: [name, size], properties: {name: {" + texts + "}, size: {type: integer" + rule("self == oldSelf") + "}}}"
	return []Bug{
		keeps("only the first item is compared", "spec.value[*]", "type: array, minItems: 1, maxItems: 5, items: {"+texts+"}", "self[0] == oldSelf[0]", "self == oldSelf"),
		keeps("one of two entries is removed", "spec.value[*]", "type: object, minProperties: 1, maxProperties: 5, additionalProperties: {"+locked+"}",
			"self.all(k, k in oldSelf)", "oldSelf.all(k, k in self)"),
		keeps("one of two items is removed", "spec.value[*].size", sizes,
			"self.all(x, oldSelf.exists(o, o.name == x.name))", "oldSelf.all(o, self.exists(x, o.name == x.name))"),
		keeps("its letter case changes", "spec.value", texts, "self.lowerAscii() == oldSelf.lowerAscii()", "self == oldSelf"),
		{Name: "the field is removed", Property: "Immutable", Field: "spec.value", Broken: API{Schema: field(locked)}, Mended: API{Schema: field(locked) + stays("value")}},
		{Name: "its parent is removed", Property: "Immutable", Field: "spec.storage.class", Broken: API{Schema: storage}, Mended: API{Schema: storage + stays("storage")}},
		{Name: "another field unlocks it", Property: "Immutable", Field: "spec.value", Broken: unlessPaused(true), Mended: unlessPaused(false)},
	}
}

func rewriting() []Bug {
	const sized = "required: [tier, replicas], properties: {tier: {type: string, enum: [Bronze, Gold]}, replicas: {type: integer, minimum: 0}}"
	webhook := func(schema string, refuses func(spec, old Spec) bool) API {
		return API{Schema: schema, Validate: func(spec, old Spec) string {
			if refuses(spec, old) {
				return "not so"
			}
			return ""
		}}
	}
	goldNeeds := func(least int64) API {
		return webhook(sized, func(spec, _ Spec) bool { return spec["tier"] == "Gold" && spec["replicas"].(int64) < least })
	}
	bug := func(name, field string, other, broken, mended API) Bug {
		return Bug{Name: name, Property: "AgreesWith", Field: field, Other: other, Broken: broken, Mended: mended}
	}
	inCEL := func(schema, text string) API { return API{Schema: schema + rule(text)} }
	policy := func(text string) API { return API{Schema: sized, Policy: text} }
	const open = "type: object, x-kubernetes-preserve-unknown-fields: true"
	const bounds = "required: [least, most], properties: {least: {type: integer}, most: {type: integer, minimum: 40}}"
	return []Bug{
		bug("a rule is off by one", "spec.replicas", goldNeeds(37),
			inCEL(sized, "self.tier != 'Gold' || self.replicas > 37"), inCEL(sized, "self.tier != 'Gold' || self.replicas >= 37")),
		bug("a webhook is off by one", "spec.replicas", goldNeeds(713), goldNeeds(714), goldNeeds(713)),
		bug("a policy is off by one", "spec.replicas", policy("object.spec.replicas <= 250"), policy("object.spec.replicas < 250"), policy("!(object.spec.replicas > 250)")),
		bug("an update is judged otherwise", "spec.replicas",
			webhook(sized, func(spec, old Spec) bool { return old != nil && spec["replicas"].(int64) < old["replicas"].(int64) }),
			inCEL(sized, "self.replicas >= oldSelf.replicas - 1"), inCEL(sized, "self.replicas >= oldSelf.replicas")),
		bug("equal fields", "spec.least", webhook(bounds, func(spec, _ Spec) bool { return spec["least"].(int64) > spec["most"].(int64) }),
			inCEL(bounds, "self.least < self.most"), inCEL(bounds, "self.least <= self.most")),
		bug("unknown fields are pruned", "spec.value", API{Schema: field(open)}, API{Schema: field("type: object")}, API{Schema: field(open)}),
		bug("bytes are not characters", "spec.value",
			webhook(field("type: string"), func(spec, _ Spec) bool { text, _ := spec["value"].(string); return len([]rune(text)) > 12 }),
			webhook(field("type: string"), func(spec, _ Spec) bool { text, _ := spec["value"].(string); return len(text) > 12 }),
			API{Schema: field("type: string, maxLength: 12")}),
	}
}
