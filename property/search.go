package property

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/admitsim/admitsim/internal/analysis/example"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/manifest/source"
	"github.com/admitsim/admitsim/internal/shape"
	"github.com/admitsim/admitsim/internal/trace/explain"
	"github.com/admitsim/admitsim/pipeline"
)

// A property judges one request and its answer. It may send more requests to do so.
type property interface {
	name() string
	check(s *search, x *exchange) []fault
}

// A search is one call of Search.
type search struct {
	*subject
	// ctx ends when abort is given the reason why the search cannot go on.
	ctx   context.Context
	abort context.CancelCauseFunc

	properties []property
	goTypes    []reflect.Type
	// others are the subjects of AgreesWith.
	others []*subject
	// readsCode is set if a property depends on code that we cannot read, and so needs more values.
	readsCode bool
	samples   []object
	known     []*exception
	seed      uint64
	tries     int

	mentions []mention
	// explorer is that of the subject's own schema.
	explorer *explorer
	outcomes map[digest]outcome
	// checked are the starts of trials whose last request the properties have seen.
	checked map[digest]bool
	// recent are the answers to the last requests of some starts of trials.
	recent   map[digest]*exchange
	reached  map[*shape.Node]bool
	admitted int
	bugs     []*bug
	failures ignoredFailures
}

type digest [sha256.Size]byte

func digestOf[T any](value T) digest { return sha256.Sum256([]byte(example.JSON(value))) }

func newSearch(ctx context.Context, abort context.CancelCauseFunc, p *pipeline.Pipeline, kind schema.GroupVersionKind, opts []Option) (*search, error) {
	own, err := newSubject(ctx, p, kind)
	if err != nil {
		return nil, err
	}
	s := &search{
		subject: own, ctx: ctx, abort: abort, tries: defaultTries,
		outcomes: map[digest]outcome{}, checked: map[digest]bool{}, recent: map[digest]*exchange{}, reached: map[*shape.Node]bool{},
	}
	var errs []error
	for _, o := range opts {
		if o.apply != nil {
			errs = append(errs, o.apply(s))
		}
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	if len(s.properties) == 0 {
		return nil, errors.New("no property is given; add one, such as property.Decodes(&" + kind.Kind + "{}) or property.Stable()")
	}
	if s.readsCode {
		s.tries *= 2
	}
	// SurvivesUpdate also meets the bugs of Decodes and Stable. Each is reported once, by the first to meet it.
	slices.SortStableFunc(s.properties, func(a, b property) int { return cmp.Compare(rank(a), rank(b)) })
	for _, each := range append([]*subject{own}, s.others...) {
		s.mentions = append(s.mentions, each.readMentions()...)
	}
	return s, nil
}

func rank(p property) int {
	if _, is := p.(survives); is {
		return 1
	}
	return 0
}

func (s *search) readSamples(srcs []pipeline.Source) error {
	had := len(s.samples)
	for _, src := range srcs {
		set, err := source.Source(src).Read(s.schemes)
		if err != nil {
			return err
		}
		for _, doc := range set.Documents {
			if schema.FromAPIVersionAndKind(doc.APIVersion, doc.Kind) != s.kind {
				continue
			}
			sample := example.With(plain(doc.Object()), namePath, cmp.Or(doc.Name, "example"))
			if explain.IsBlank(sample["status"]) {
				delete(sample, "status")
			}
			settled, _ := s.checker.Settle(sample) // the server says what cannot be settled
			for _, c := range fieldref.Diff(sample, settled) {
				if settled != nil && c.Removed && !explain.IsBlank(c.Old) {
					return fmt.Errorf("%s: the sample has the unknown field %s", doc.Position(), c.Path)
				}
			}
			if last := s.play(trial{sample}, func(*exchange, trial) {}); last.saved == nil {
				return cmp.Or(context.Cause(s.ctx), fmt.Errorf("%s: the sample is denied: %s", doc.Position(), last.denial()))
			}
			s.samples = append(s.samples, sample)
		}
	}
	if len(s.samples) == had {
		return fmt.Errorf("no sample is of the kind %s in %s", s.kind.Kind, s.kind.GroupVersion())
	}
	return nil
}

func (s *search) run() error {
	s.explorer = s.newExplorer(s.subject)
	if denial := s.explorer.start(); !denial.admitted {
		return cmp.Or(context.Cause(s.ctx), fmt.Errorf("no %s was found that is admitted; give one with property.Samples. The plainest is denied: %s", s.kind.Kind, denial.reason()))
	}
	s.explorer.eachField()
	for _, other := range s.others {
		s.explorer.compare(other)
	}
	s.explorer.combine()
	var errs []error
	for _, p := range s.properties {
		if p, ok := p.(immutable); ok {
			errs = append(errs, p.explore(s.explorer))
		}
	}
	for _, e := range s.known {
		if !e.isUsed {
			errs = append(errs, fmt.Errorf("%s is Known, but nothing was found there; remove it", cmp.Or(e.field, ".")))
		}
	}
	return cmp.Or(context.Cause(s.ctx), errors.Join(append(errs, s.failures.err())...))
}

func (s *search) isOver() bool { return s.ctx.Err() != nil }

// An outcome is what the search remembers of a trial.
type outcome struct {
	admitted, isFaulty bool
	// objections are those of the pipelines of AgreesWith.
	objections []pipeline.Violation
	// violation is the first of count, if the trial was denied.
	violation pipeline.Violation
	count     int
	// changed is a digest of the fields in which what was saved differs from what was sent.
	changed digest
}

func (o outcome) reason() string { return o.violation.String() }

// try plays a trial unless that was done before, and checks the properties on it. focus is the
// value that the trial was made for, if there is one.
func (s *search) try(t trial, focus fieldref.Path) outcome {
	key := digestOf(t)
	if known, ok := s.outcomes[key]; ok || s.isOver() {
		return known
	}
	var o outcome
	last := s.play(t, func(x *exchange, start trial) {
		if key := digestOf(start); !s.checked[key] {
			s.checked[key] = true
			o.isFaulty = s.check(x, start, focus)
		}
	})
	if o.admitted, o.objections = last.saved != nil, last.objections; o.admitted {
		s.admitted++
		o.changed = changedFields(plain(last.sent), plain(last.saved))
	} else if violations := last.violations(); len(violations) > 0 {
		o.violation, o.count = violations[0], len(violations)
	}
	s.outcomes[key] = o
	return o
}

func changedFields(sent, saved object) digest {
	var changes []string
	for _, c := range fieldref.Diff(sent, saved) {
		if changes = append(changes, c.Path.String()); c.Added {
			changes = append(changes, example.JSON(c.New))
		}
	}
	return digestOf(changes)
}

// check records the faults of one request, and reports whether it has any.
func (s *search) check(x *exchange, t trial, focus fieldref.Path) (isFaulty bool) {
	known := len(s.reached)
	if x.saved != nil && s.hasAdmission {
		s.failures.note(x)
	}
	if x.saved != nil {
		s.root().Walk(x.saved, func(n *shape.Node, _ any, _ fieldref.Path) bool {
			s.reached[n] = true
			return true
		})
	}
	x.isFamiliar = len(s.reached) == known
	for _, p := range s.properties {
		for _, f := range p.check(s, x) {
			if isFaulty = true; !s.isOver() {
				s.record(p, f, t, focus)
			}
		}
	}
	return isFaulty
}

func (s *search) report() Report {
	r := Report{Tried: len(s.outcomes), Admitted: s.admitted}
	for _, b := range s.bugs {
		if b.finding != nil {
			r.Findings = append(r.Findings, *b.finding)
		}
	}
	for n := range s.root().All() {
		if n.Parent != nil && !s.reached[n] && s.reached[n.Parent] && !isEnvelope(n) {
			r.Unreached = append(r.Unreached, n.Field())
		}
	}
	return r
}

// isEnvelope reports whether n is the apiVersion, kind or metadata of the object, or lies in them.
func isEnvelope(n *shape.Node) bool { return n.Parent != nil && shape.IsEnvelope(n.Line()[1].Name) }

func (x *exchange) violations() []pipeline.Violation {
	if x.result == nil {
		return nil
	}
	return x.result.Violations()
}

// denial returns the first reason why the request was denied.
func (x *exchange) denial() string {
	if violations := x.violations(); len(violations) > 0 {
		return violations[0].String()
	}
	return ""
}
