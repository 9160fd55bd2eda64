package generate

import (
	"fmt"
	"maps"
	"slices"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"

	"github.com/admitsim/admitsim/internal/replay"
)

// A writer makes requests for the objects of one kind, one object after the other.
type writer struct {
	dice
	*Kind
	tag, namespace string
	// tame writers change only labels and what the fixture does, so that their objects
	// have no bearing on those of other kinds.
	tame bool

	// number names the current object, and stored is what the server holds for it.
	number int
	stored any
	// template is the last object that could be created. New ones grow from it.
	template, proposed any
	serial             int
	// aside is set if the last request was not for the current object.
	aside bool
}

func (w *writer) next() replay.Step {
	w.serial++
	w.proposed, w.aside = nil, false
	if child(w.stored, "metadata", "deletionTimestamp") != nil && !w.namedByContent() && w.percent(35) {
		w.number, w.stored = w.number+1, nil // no controller will let it go
	}
	var step replay.Step
	switch roll := w.IntN(100); {
	case w.stored == nil && w.steersServer() && !w.neverStored():
		return replay.Step{Verb: "create", Object: encode(w.named(w.valid, w.number))}
	case !w.Kind.stored || w.neverStored() || w.stored == nil && roll < 75:
		step = w.create(w.number)
	case w.stored == nil && roll < 92:
		step = w.apply(w.grown(w.number), "")
	case w.stored == nil:
		step = replay.Step{Verb: "update", Object: encode(w.grown(w.number))}
	case roll < 15:
		step, w.aside = w.create(-1), true
		step.DryRun = true
	case roll < 18:
		return replay.Step{Verb: "get", Object: encode(w.stub(w.number))}
	case roll < 24:
		return replay.Step{Verb: "delete", Object: encode(w.stub(w.number)), DryRun: w.percent(20)}
	case roll < 60 && len(w.subresources) > 0:
		step = w.writeBelow(pick(w.dice, w.subresources))
	default:
		step = w.write("")
	}
	step.DryRun = step.DryRun || w.steersServer() || w.neverStored() || w.percent(5)
	step.FieldValidation = pick(w.dice, []string{"", "", "Ignore", "Warn", "Strict"})
	if step.Verb == "patch" && step.FieldValidation == "Strict" && !quotable(w.stored) {
		step.FieldValidation = "Warn"
	}
	return step
}

func (w *writer) observe(answer replay.Answer) {
	if answer.Admitted() && w.proposed != nil {
		w.template = w.proposed
	}
	if answer.Written != nil && !w.aside {
		w.stored = answer.StoredObject()
	}
}

func (w *writer) stub(number int) map[string]any {
	metadata := map[string]any{}
	if !w.namedByContent() {
		metadata["name"] = fmt.Sprintf("%s-%d", w.tag, number+1)
	} else if name := child(w.valid, "metadata", "name"); name != nil {
		metadata["name"] = name
	}
	if w.namespaced {
		metadata["namespace"] = w.namespace
	}
	return map[string]any{"apiVersion": w.GroupVersion().String(), "kind": w.Kind.Kind, "metadata": metadata}
}

// named returns the object under the name of the given number, in the writer's namespace.
func (w *writer) named(object any, number int) any {
	object = merged(object, w.stub(number))
	for _, reference := range []string{"involvedObject", "regarding"} { // an Event is in the namespace of its object
		if child(object, reference, "namespace") == "default" {
			object = change{path: []any{reference, "namespace"}, value: w.namespace}.applyTo(object)
		}
	}
	object, _ = w.pin(object, number)
	return object
}

// grown returns a new object: the template with a change or two.
func (w *writer) grown(number int) any {
	if w.template == nil || w.percent(10) {
		w.template = w.valid
	}
	object := w.template
	for range pick(w.dice, []int{0, 1, 1, 2}) {
		object = w.change(object, "").applyTo(object)
	}
	w.proposed = object
	return w.named(object, number)
}

func (w *writer) create(number int) replay.Step {
	return replay.Step{Verb: "create", Object: encode(w.grown(number))}
}

// change returns one edit or, now and then, one mistake.
func (w *writer) change(object any, subresource string) change {
	faulty := w.percent(20)
	switch roll := w.IntN(100); {
	case subresource != "" && roll < 85:
	case roll < 12 || w.tame && roll < 60:
		if faulty {
			return pick(w.dice, metadataFaults)
		}
		return pick(w.dice, metadataEdits)
	case roll < 22 || w.tame:
		patch := w.update
		if faulty {
			patch = w.invalid
		}
		return w.changeOf(patch, object)
	}
	c := w.wander(w.schema, object, nil, sections[subresource])
	switch roll := w.IntN(100); {
	case !faulty || c.remove || c.path[0] == "metadata":
	case roll < 25:
		c.value, c.undecodable = pick(w.dice, strangers), true
	case roll < 45 && len(c.path) > 1:
		if _, isField := c.path[len(c.path)-1].(string); isField {
			c.path = append(slices.Clone(c.path[:len(c.path)-1]), "typo")
		}
	default:
		c.value = pick(w.dice, oddities)
	}
	// A guess may be of the wrong type too, such as a number that is too large for its field.
	c.undecodable = c.undecodable || faulty
	return c
}

// changeOf returns what a merge patch does to one of the fields at its top.
func (w *writer) changeOf(patch, object any) change {
	fields := slices.Sorted(maps.Keys(patch.(map[string]any)))
	if len(fields) == 0 {
		return pick(w.dice, metadataEdits)
	}
	field := pick(w.dice, fields)
	value := child(merged(object, patch), field)
	return change{path: []any{field}, value: value, remove: value == nil}
}

// base returns the stored object without what the server sets, or what a comparison has masked.
func (w *writer) base() any {
	object, metadata := maps.Clone(w.stored.(map[string]any)), w.stub(w.number)["metadata"].(map[string]any)
	for _, key := range []string{"labels", "annotations", "finalizers"} {
		if value := child(w.stored, "metadata", key); value != nil {
			metadata[key] = value
		}
	}
	object["metadata"] = metadata
	return unmasked(object)
}

// unmasked puts a fixed value in place of each mask, which the field can hold whether it is a time, bytes or a UID.
func unmasked(value any) any {
	switch value := value.(type) {
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = unmasked(item)
		}
		return items
	case map[string]any:
		object := make(map[string]any, len(value))
		for key, item := range value {
			if object[key] = unmasked(item); item == "*" {
				object[key] = "2020-01-02T03:04:05Z"
				if key == "caBundle" {
					delete(object, key)
				}
			}
		}
		return object
	}
	return value
}

func (w *writer) write(subresource string) replay.Step {
	object := w.base()
	c := w.change(object, subresource)
	changed, pinned := w.pin(c.applyTo(object), w.number)
	step := replay.Step{Verb: "patch", Subresource: subresource, Object: encode(w.stub(w.number))}
	switch roll := w.IntN(100); {
	case subresource == "finalize" || pinned || roll < 30 || roll < 75 && c.undecodable && !quotable(w.stored):
		step.Verb, step.Object = "update", encode(changed)
	case roll < 45:
		step.PatchType, step.Patch = "merge", encode(c.mergePatch(object))
	case roll < 60:
		step.PatchType, step.Patch = "json", encode(c.jsonPatch())
	case roll < 75:
		step.PatchType, step.Patch = "strategic", encode(c.mergePatch(object))
	case roll < 88 || subresource != "":
		return w.apply(changed, subresource)
	default:
		return w.apply(w.grown(w.number), "")
	}
	return step
}

func (w *writer) apply(object any, subresource string) replay.Step {
	manager := pick(w.dice, []string{"ann", "ann", "bob"})
	step := replay.Step{Verb: "apply", Subresource: subresource, FieldManager: &manager, Force: w.percent(65)}
	// An apply that changes only its own timestamp is written if that reorders the appliers.
	if managers(w.stored, "Apply") > 1 {
		object = change{path: []any{"metadata", "annotations", manager}, value: fmt.Sprint(w.serial)}.applyTo(object)
		step.DryRun = subresource != ""
	}
	step.Object = encode(object)
	return step
}

// writeBelow writes to a subresource.
func (w *writer) writeBelow(subresource string) replay.Step {
	if sections[subresource] != nil {
		return w.write(subresource)
	}
	stub := w.stub(w.number)
	body := pick(w.dice, parse[[]map[string]any](messages[subresource]))
	body["metadata"] = stub["metadata"]
	if subresource != "scale" {
		return replay.Step{Verb: "create", Subresource: fmt.Sprint(child(stub, "metadata", "name"), "/", subresource), Object: encode(stub), Body: encode(body)}
	}
	step := replay.Step{Verb: pick(w.dice, []string{"update", "patch", "apply"}), Subresource: subresource, Object: encode(stub)}
	switch step.Verb {
	case "patch":
		step.PatchType, step.Patch = pick(w.dice, []string{"merge", "strategic"}), encode(map[string]any{"spec": body["spec"]})
	case "apply":
		step.Force, step.DryRun = w.percent(65), managers(w.stored, "Apply") > 1
		fallthrough
	default:
		step.Body = encode(body)
	}
	return step
}

// pin gives a Service the address and the ports that a server would otherwise choose
// at random, and reports whether it had to.
func (w *writer) pin(object any, number int) (pinned any, changed bool) {
	serviceType := child(object, "spec", "type")
	if w.Kind.Kind != "Service" || serviceType == "ExternalName" {
		return object, false
	}
	set := func(current, value any, path ...any) {
		if text := fmt.Sprint(current); current == nil || text == "" || text == "0" || current == child(w.valid, "spec", "clusterIP") {
			object, changed = change{path: path, value: value}.applyTo(object), true
		}
	}
	slot := (number + 1) % 100
	set(child(object, "spec", "clusterIP"), fmt.Sprint("10.0.0.", 100+slot), "spec", "clusterIP")
	if serviceType != "NodePort" && serviceType != "LoadBalancer" {
		return object, changed
	}
	ports, _ := child(object, "spec", "ports").([]any)
	for i, port := range ports {
		set(child(port, "nodePort"), 30001+20*slot+i, "spec", "ports", i, "nodePort")
	}
	if serviceType == "LoadBalancer" && child(object, "spec", "externalTrafficPolicy") == "Local" {
		set(child(object, "spec", "healthCheckNodePort"), 30000+20*slot, "spec", "healthCheckNodePort")
	}
	return object, changed
}

// merged returns an object with a merge patch applied.
func merged(object, patch any) any {
	data, err := jsonpatch.MergePatch(encode(object), encode(patch))
	if err != nil {
		panic(err) // both are objects
	}
	return parse[any](string(data))
}
