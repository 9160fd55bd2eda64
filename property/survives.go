package property

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/json"

	"github.com/admitsim/admitsim/internal/analysis/example"
	"github.com/admitsim/admitsim/internal/gotype"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/trace/explain"
)

type survives struct{ goType reflect.Type }

func (survives) name() string { return "SurvivesUpdate" }

func (p survives) check(s *search, x *exchange) []fault {
	if x.saved == nil {
		return nil
	}
	typed, faults := s.read(p.goType, x)
	if typed == nil {
		return faults
	}
	written, err := encode(typed)
	if err != nil {
		return []fault{{
			cause: "unencodable as " + p.goType.String(), row: row{x.source, wantInvalid},
			problem: fmt.Sprintf("%v reads the object, and cannot write it: %v", p.goType, err),
		}}
	}
	// A client fills in the kind, which a type without TypeMeta lacks. Of a status subresource and
	// the rest, the server takes only the one that the request is for.
	written["apiVersion"], written["kind"] = x.saved["apiVersion"], x.saved["kind"]
	if x.subresource != "" {
		written = copyField(x.saved, written, statusPath)
	} else if s.hasStatus() {
		written = copyField(written, x.saved, statusPath)
	}
	// With no admission, only a rule can refuse an update that changes nothing. One try for each field finds such a rule.
	if x.isFamiliar && !s.hasAdmission && len(s.exactly().changes(x.saved, written)) == 0 {
		return nil
	}
	w := writeBack{s.send(s.subject, x.saved, written, x.subresource), s, p.goType}
	if w.isDenied() {
		return w.refusals()
	}
	return w.changes()
}

func encode(typed any) (obj object, err error) {
	data, err := json.Marshal(typed)
	if err == nil {
		err = json.Unmarshal(data, &obj)
	}
	return obj, err
}

// A writeBack is the update in which a typed client sends what it has read.
type writeBack struct {
	*exchange
	search *search
	goType reflect.Type
}

func (w writeBack) row(want string) row {
	return row{func() string { return updateSource(w.old, typedSource(w.goType, w.old), w.subresource) }, want}
}

// refusals finds each thing that the type does to the object and that gets it denied.
func (w writeBack) refusals() (faults []fault) {
	s := w.search
	if resent := s.send(s.subject, w.old, w.old, w.subresource); resent.isDenied() {
		return s.instabilities(resent)
	}
	rest := w.sent
	for _, c := range s.exactly().changes(w.old, w.sent) {
		if alone := s.send(s.subject, w.old, example.With(w.old, c.path, c.after), w.subresource); alone.isDenied() {
			problem := fmt.Sprintf("when %v is written back, %s, and the update is denied: %s", w.goType, c, alone.denial())
			faults, rest = append(faults, w.faultAt(c, problem, wantAllowed)), example.With(rest, c.path, c.before)
		}
	}
	// What the denial hid shows once those changes are taken back.
	if w.exchange = s.send(s.subject, w.old, rest, w.subresource); w.isDenied() {
		faults = append(faults, fault{
			cause: "refused from " + w.goType.String(), row: w.row(wantAllowed),
			problem: fmt.Sprintf("when %v is written back, the update is denied: %s", w.goType, w.denial()),
		})
	}
	return append(faults, w.changes()...)
}

// changes finds what differs after an update that was admitted.
func (w writeBack) changes() (faults []fault) {
	s := w.search
	if w.saved == nil {
		return nil
	}
	changes := comparison{root: s.root(), byMeaning: true, goType: w.goType}.changes(w.old, w.saved)
	if len(changes) == 0 {
		return nil
	}
	unstable := s.instabilities(s.send(s.subject, w.old, w.old, w.subresource))
	for _, c := range changes {
		if !slices.ContainsFunc(unstable, func(f fault) bool { return overlaps(f.path, c.path) }) {
			problem := fmt.Sprintf("when %v is written back, %s", w.goType, c)
			faults = append(faults, w.faultAt(change{path: c.path, before: c.before, after: valueAt(w.sent, c.path)}, problem, wantAsIn(w.old, c.path)))
		}
	}
	return append(faults, unstable...)
}

// faultAt blames a change that the type makes.
func (w writeBack) faultAt(c change, problem, want string) fault {
	place := gotype.At(w.goType, c.path)
	f := fault{path: c.path, cause: "rewritten by " + w.goType.String(), origin: originOf(place.Field), problem: problem, row: w.row(want)}
	switch t := place.Type; {
	case len(place.Path) < len(c.path):
		f.origin, f.fix = lacking(gotype.Indirect(t), c.path[len(place.Path)])
	case c.before == absent && t.Kind() == reflect.Struct:
		f.fix = fmt.Sprintf("tag %s omitzero, or make it a pointer with omitempty", place.Field)
	case c.before == absent:
		f.fix = fmt.Sprintf("tag %s omitempty, or make the field required", place.Field)
	case c.before == nil:
		f.fix = "remove nullable: true, or make " + place.Field.String() + " a pointer without omitempty"
	case c.after == absent && place.Field.Omit != "":
		f.fix = fmt.Sprintf("%s drops %s from %s; make the field a pointer, or have the schema refuse that value",
			place.Field.Omit, explain.Value(c.before), place.Field)
	case gotype.DecodesItself(t) && c.after != absent:
		f.fix = fmt.Sprintf("%v writes %s as %s; have the rule compare what the two mean, or make %s a string",
			gotype.Indirect(t), explain.Value(c.before), explain.Value(c.after), place.Field)
	case gotype.Indirect(t).Kind() == reflect.Float32:
		f.fix = "make " + place.Field.String() + " a float64"
	}
	return f
}

// lacking returns the field that a struct would need for a step, and how to add it.
func lacking(t reflect.Type, step fieldref.Step) (origin, fix string) {
	if t.Kind() != reflect.Struct {
		return "", ""
	}
	missing := originOf(gotype.Field{StructField: reflect.StructField{Name: step.Key}, Owner: t})
	for _, f := range gotype.Fields(t) {
		if strings.EqualFold(f.Key, step.Key) {
			return missing, fmt.Sprintf("tag %s json:%q, since %q differs in letter case", f, step.Key, f.Key)
		}
	}
	return missing, fmt.Sprintf("%s has no field for it; add one with the tag json:%q, or have the schema prune it", cmp.Or(t.Name(), "the struct"), step.Key+",omitempty")
}
