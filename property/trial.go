package property

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/admitsim/admitsim/internal/analysis/example"
	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/manifest/source"
	"github.com/admitsim/admitsim/pipeline"
)

// An object is decoded JSON. Objects share their parts, so nobody modifies one.
type object = map[string]any

// A trial is an object to create, and then what each update is to make of it.
type trial []object

func (t trial) last() object { return t[len(t)-1] }

func (t trial) withLast(obj object) trial { return append(slices.Clone(t[:len(t)-1]), obj) }

// An exchange is one request and its answer.
type exchange struct {
	// old is nil for a create, and saved for a denial.
	old, sent, saved object
	subresource      string
	// result is nil if there was no verdict, which ends the search.
	result *pipeline.Result
	// isFamiliar is set if earlier objects had all the fields that this one has.
	isFamiliar bool
	// objections are those of the pipelines of AgreesWith.
	objections []pipeline.Violation
}

func (x *exchange) isDenied() bool { return x.result != nil && x.saved == nil }

var (
	absent       any = example.Absent{}
	statusPath       = fieldref.Path{}.Child("status")
	metadataPath     = fieldref.Path{}.Child("metadata")
	namePath         = metadataPath.Child("name")
)

func sourceOf(obj object) pipeline.Source {
	doc, err := manifest.FromValue("the object", obj)
	return pipeline.Source(source.New("the object", func([]*runtime.Scheme) (manifest.Set, error) {
		return manifest.Set{Documents: []*manifest.Document{doc}}, err
	}))
}

// send creates obj if old is nil, and else updates old.
func (s *search) send(to *subject, old, obj object, subresource string) *exchange {
	x := &exchange{old: old, sent: obj, subresource: subresource}
	var request pipeline.Request
	if old == nil {
		request = pipeline.Create(sourceOf(obj), pipeline.AsNew())
	} else {
		request = pipeline.Update(sourceOf(old), sourceOf(obj), pipeline.Subresource(subresource))
	}
	result, err := to.pipeline.Admit(s.ctx, request)
	if err != nil {
		s.abort(fmt.Errorf("there is no verdict on %s:\n%w", example.JSON(plain(obj)), err))
		return x
	}
	x.result = result
	if saved := result.Object(); saved != nil {
		saved.SetManagedFields(nil) // they are most of the object, and the server works them out again
		x.saved = saved.Object
	}
	return x
}

// maxRecent is how many answers are kept, since many trials start alike.
const maxRecent = 64

// play sends the requests of a trial until one is denied. It passes each to visit, with the part
// of the trial that leads to it, and returns the last.
func (s *search) play(t trial, visit func(*exchange, trial)) (last *exchange) {
	var stored, previous object
	for i, obj := range t {
		obj = copyField(obj, t[0], namePath) // a repair may have renamed it
		// The status is written apart from the rest, and each write leaves the other as it was.
		stages := []object{obj}
		if s.hasStatus() && !reflect.DeepEqual(obj["status"], previous["status"]) {
			if first := copyField(obj, previous, statusPath); !reflect.DeepEqual(first, previous) {
				stages = []object{first, obj}
			}
		}
		for _, next := range stages {
			start := t[:i+1].withLast(next)
			key := digestOf(start)
			switch last = s.recent[key]; {
			case last != nil:
			case stored == nil:
				last = s.send(s.subject, nil, next, "")
			case s.hasStatus() && !reflect.DeepEqual(next["status"], previous["status"]):
				last = s.send(s.subject, stored, edited(stored, previous, next), "status")
			default:
				last = s.send(s.subject, stored, edited(stored, previous, next), "")
			}
			if last.result != nil {
				if len(s.recent) >= maxRecent {
					clear(s.recent)
				}
				s.recent[key] = last
				visit(last, start)
			}
			if stored, previous = last.saved, next; stored == nil {
				return last
			}
		}
	}
	return last
}

// edited returns stored with the changes from before to after. What the server added stays, as it
// does when a client reads an object and writes it back.
func edited(stored, before, after object) object {
	result := maps.Clone(stored)
	for key := range before {
		if _, stays := after[key]; !stays {
			delete(result, key)
		}
	}
	for key, value := range after {
		was, had := before[key]
		inStored, storedIsObject := stored[key].(object)
		inBefore, _ := was.(object)
		switch inAfter, isObject := value.(object); {
		case had && reflect.DeepEqual(was, value):
		case isObject && storedIsObject:
			result[key] = edited(inStored, inBefore, inAfter)
		default:
			result[key] = value
		}
	}
	return result
}

// valueAt returns absent if there is no value, so that the result can be set.
func valueAt(obj object, path fieldref.Path) any {
	if value, found := path.Get(obj); found {
		return value
	}
	return absent
}

func copyField(to, from object, path fieldref.Path) object {
	return example.With(to, path, valueAt(from, path))
}

// plain returns obj without the metadata that the server sets, or that is empty.
func plain(obj object) object {
	metadata, _ := obj["metadata"].(object)
	kept := object{}
	for _, key := range []string{"name", "namespace", "labels", "annotations", "finalizers", "ownerReferences"} {
		if value := metadata[key]; value != nil {
			kept[key] = value
		}
	}
	return example.With(obj, metadataPath, kept)
}

// parts returns the paths of what a list or an object holds.
func parts(path fieldref.Path, value any) (paths []fieldref.Path) {
	list, _ := value.([]any)
	for i := range list {
		paths = append(paths, path.At(i))
	}
	fields, _ := value.(object)
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		paths = append(paths, path.Child(key))
	}
	return paths
}

// leaves returns the paths of the values that hold no others, but for those that identify obj.
func leaves(obj object) (paths []fieldref.Path) {
	var visit func(path fieldref.Path)
	visit = func(path fieldref.Path) {
		inner := parts(path, valueAt(obj, path))
		if len(inner) == 0 && !isIdentity(path) {
			paths = append(paths, path)
		}
		for _, part := range inner {
			visit(part)
		}
	}
	visit(nil)
	return paths
}

// isIdentity reports whether an update must leave the value at path as it is.
func isIdentity(path fieldref.Path) bool {
	return slices.Contains([]string{"", "apiVersion", "kind", "metadata", "metadata.name", "metadata.namespace"}, path.String())
}

// overlaps reports whether setting the value at either path changes that at the other.
func overlaps(a, b fieldref.Path) bool { return a.HasPrefix(b) || b.HasPrefix(a) }

// distance counts the steps from one path to the other.
func distance(a, b fieldref.Path) int {
	shared := 0
	for shared < min(len(a), len(b)) && a[shared] == b[shared] {
		shared++
	}
	return len(a) + len(b) - 2*shared
}
