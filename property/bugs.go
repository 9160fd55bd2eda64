package property

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/admitsim/admitsim/internal/gotype"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/pipeline"
)

// This file tells bugs apart. One bug makes many objects fail, and is to be reported once.

// A fault is one way in which one request breaks a property.
type fault struct {
	// path is that of the value at fault. If it is nil, the smallest object has to show the field.
	path fieldref.Path
	// cause is the same each time that one bug shows, and holds no value of the object.
	cause string
	// message is what a webhook or a user's function said, if the fault has no path. Its words tell
	// their bugs apart.
	message string
	// isOneBug is set if the cause is a single rule, whichever fields lead to it.
	isOneBug bool
	// origin, if set, is what the faults of one cause at several fields may go back to, such as one Go field.
	origin       string
	problem, fix string
	// rule is where the rule, webhook or policy that refused is written.
	rule pipeline.Position
	row  row
}

// A bug is what faults have in common.
type bug struct {
	cause, field, origin string
	// traits are set if the fault had no path. Any trial that has them all, and whose message has
	// the words, is taken to fail for this bug.
	traits, words sets.Set[string]
	// finding is nil if the bug is known, or is told with another.
	finding *Finding
}

// An exception is a path given to Known.
type exception struct {
	field  string
	isUsed bool
}

// maxBugsPerCause bounds the work on a property that nearly any field can break.
const maxBugsPerCause = 20

func (s *search) record(p property, f fault, t trial, focus fieldref.Path) {
	b := &bug{cause: f.cause, origin: f.origin}
	alike := slices.DeleteFunc(slices.Clone(s.bugs), func(other *bug) bool { return other.cause != b.cause })
	isSameField := func(other *bug) bool { return other.field == b.field }
	if f.path != nil {
		if b.field = s.field(f.path); slices.ContainsFunc(alike, isSameField) {
			return
		}
		if s.bugs = append(s.bugs, b); !s.accepts(b.field) && !joins(b, alike) {
			t, f = s.shrink(p, f, t)
			b.finding = s.findingOf(p, f, t)
		}
		return
	}

	alike = slices.DeleteFunc(alike, func(other *bug) bool { return !wordsOf(f.message).IsSuperset(other.words) })
	traits := s.traitsOf(t).all()
	reported := slices.DeleteFunc(slices.Clone(s.bugs), func(other *bug) bool { return other.cause != b.cause || other.finding == nil })
	if len(reported) >= maxBugsPerCause || slices.ContainsFunc(alike, func(other *bug) bool { return other.traits != nil && traits.IsSuperset(other.traits) }) {
		return
	}
	t, f = s.shrink(p, f, t)
	essential := s.traitsOf(t)
	f.path, b.words = essential.likeliest(focus), f.ownWords(t)
	if b.field, b.traits = s.field(f.path), essential.all(); f.isOneBug {
		b.traits = sets.New[string]()
	}
	if s.bugs = append(s.bugs, b); !s.accepts(b.field) && !slices.ContainsFunc(alike, isSameField) {
		b.finding = s.findingOf(p, f, t)
	}
}

func wordsOf(text string) sets.Set[string] {
	return sets.New(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })...)
}

// ownWords returns those of the fault's message that it cannot have taken from the objects.
func (f fault) ownWords(t trial) sets.Set[string] {
	words := wordsOf(f.message)
	for _, obj := range t {
		// A message may quote a value with escapes, or without.
		words = words.Difference(wordsOf(fmt.Sprintf("%v %[1]q", obj)))
	}
	return words
}

func (s *search) accepts(field string) (isKnown bool) {
	for _, e := range s.known {
		if isWithin(field, e.field) {
			e.isUsed, isKnown = true, true
		}
	}
	return isKnown
}

// joins adds b to the finding of the same origin, if there is one.
func joins(b *bug, alike []*bug) bool {
	for _, other := range alike {
		if other.finding != nil && b.origin != "" && other.origin == b.origin {
			other.finding.AlsoAt = append(other.finding.AlsoAt, b.field)
			return true
		}
	}
	return false
}

// originOf names a Go field in full.
func originOf(f gotype.Field) string {
	if f.Owner == nil || f.Owner.Name() == "" {
		return ""
	}
	return f.Owner.PkgPath() + "." + f.String()
}

func (s *search) findingOf(p property, f fault, t trial) *Finding {
	field := s.field(f.path)
	finding := &Finding{
		Property: p.name(), Field: field, Problem: f.problem, Fix: f.fix,
		Position: s.position(f.path), Rule: f.rule, Case: f.row.source(p.name(), field),
	}
	for _, obj := range t {
		finding.Objects = append(finding.Objects, &unstructured.Unstructured{Object: runtime.DeepCopyJSON(obj)})
	}
	return finding
}

// traits are what sets a trial apart from the plainest one. Of a trial that cannot be made smaller,
// they are what its fault needs.
type traits struct {
	search *search
	// changed are the values that an update changes, unusual those that are not the plainest for their
	// field, and optional the others that need not be there.
	changed, unusual, optional []fieldref.Path
}

func (s *search) traitsOf(t trial) traits {
	found := traits{search: s}
	for i, obj := range t {
		if i > 0 {
			for _, c := range fieldref.Diff(t[i-1], obj) {
				found.changed = append(found.changed, c.Path)
			}
		}
		for _, path := range append(leaves(obj), namePath) {
			value := valueAt(obj, path)
			if plainest, ok := s.explorer.plainest(path); ok && !reflect.DeepEqual(value, plainest) {
				found.unusual = append(found.unusual, path)
			}
			for end := range path {
				if part := path[:end+1]; !isIdentity(part) && !slices.Contains(s.root().At(path[:end]).Required, path[end].Key) {
					found.optional = append(found.optional, part)
				}
			}
		}
	}
	return found
}

func (t traits) all() sets.Set[string] {
	all := sets.New[string]()
	for kind, paths := range map[string][]fieldref.Path{"changed ": t.changed, "unusual ": t.unusual, "optional ": t.optional} {
		for _, path := range paths {
			all.Insert(kind + t.search.field(path))
		}
	}
	return all
}

// likeliest returns the value that a fault is most likely about, or nil.
func (t traits) likeliest(focus fieldref.Path) fieldref.Path {
	isFocus := func(path fieldref.Path) bool { return slices.Equal(path, focus) }
	for _, paths := range [][]fieldref.Path{t.changed, t.unusual, t.optional} {
		if slices.ContainsFunc(paths, isFocus) {
			return focus
		}
		if len(paths) > 0 {
			return slices.MaxFunc(paths, func(a, b fieldref.Path) int { return len(a) - len(b) })
		}
	}
	return nil
}
