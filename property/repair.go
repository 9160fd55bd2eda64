package property

import (
	"cmp"
	"fmt"
	"iter"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/admitsim/admitsim/internal/analysis/example"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/shape"
	"github.com/admitsim/admitsim/pipeline"
)

// This file gets a denied object admitted. Package example repairs what the schema refuses, since
// it can read the rules. What a webhook or a policy refuses is repaired by trial, led by its messages.

// The bounds of repairs.
const (
	maxTrialsForBase  = 3000
	maxTrialsForValue = 60
	// maxFailures is how often one denial of one field is worked on in vain.
	maxFailures = 2
	maxTokens   = 40
)

// An edit sets a value, which may be absent.
type edit struct {
	path  fieldref.Path
	value any
}

var (
	valueInMessage = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|-?\d+`)
	token          = regexp.MustCompile(`[\w*/.:-]*[\w/]`)
)

// signature is the same for the denials that have the same reason.
func (o outcome) signature() string {
	v := o.violation
	return fmt.Sprint(o.count, v.Source, v.Rule, v.Field, valueInMessage.ReplaceAllString(v.Message, ""))
}

func (o outcome) isBySchema() bool {
	return o.violation.Stage == pipeline.StageOpenAPI || o.violation.Stage == pipeline.StageCEL
}

// tokensOf returns the words of a text, and its whole numbers as such too.
func tokensOf(text string) (tokens []any) {
	for _, word := range token.FindAllString(text, -1) {
		if number, err := strconv.ParseInt(word, 10, 64); err == nil {
			tokens = append(tokens, number)
		}
		if !slices.Contains(tokens, any(word)) {
			tokens = append(tokens, word)
		}
	}
	return tokens[max(len(tokens)-maxTokens, 0):] // a message ends with its reason
}

// admit tries a trial, and if it is denied looks for an admitted one with the same values at the
// paths to keep. The first of those is the focus.
func (e *explorer) admit(t trial, keep ...fieldref.Path) (trial, outcome) {
	t, o := e.mend(t, keep...)
	if o.admitted || o.isBySchema() || e.isOver() {
		return t, o
	}
	key, limit := "appease "+e.field(keep[0])+o.signature(), maxTrialsForValue
	if e.failures[key] >= maxFailures && !e.isSwitch(t, keep[0]) {
		limit = len(e.cures[o.signature()])
	}
	if appeased, after := e.appease(t, o, limit, keep...); after.admitted {
		return appeased, after
	}
	e.failures[key]++
	return t, o
}

// isSwitch reports whether a create has a value at path that may need a repair unlike any other's.
func (e *explorer) isSwitch(t trial, path fieldref.Path) bool {
	return len(t) == 1 && len(e.finder.Schema(path).Enum) > 0
}

// mend is admit for what the schema refuses.
func (e *explorer) mend(t trial, keep ...fieldref.Path) (trial, outcome) {
	o := e.try(t, keep[0])
	key := "mend " + e.field(keep[0]) + o.signature()
	if o.admitted || !o.isBySchema() || e.failures[key] >= maxFailures && (len(keep) > 1 || !e.isSwitch(t, keep[0])) {
		return t, o
	}
	c := example.Case{Object: t.last()}
	if len(t) > 1 {
		c.Old = t[len(t)-2]
	}
	if mended, ok := e.finder.Mend(e.ctx, c, keep...); ok {
		return trialOf(mended), e.try(trialOf(mended), keep[0])
	}
	e.failures[key]++
	return t, o
}

// An attempt is a denied trial, and the edits that led to it.
type attempt struct {
	trial
	outcome
	edits []edit
}

// appease edits the last object of a denied trial until it is admitted, in at most limit trials. A
// webhook may give only its first objection, so an edit that leads to a new one is followed up.
func (e *explorer) appease(t trial, denial outcome, limit int, keep ...fieldref.Path) (trial, outcome) {
	open, seen := []attempt{{t, denial, nil}}, map[string]bool{denial.signature(): true}
	for len(open) > 0 {
		from := open[0]
		open = open[1:]
		for edits, isNamed := range e.remedies(from, keep) {
			next := attempt{trial: from.trial, edits: slices.Concat(from.edits, edits)}
			for _, each := range edits {
				next.trial = next.withLast(e.finder.Put(next.last(), each.path, each.value))
			}
			if _, isKnown := e.outcomes[digestOf(next.trial)]; !isKnown {
				limit--
			}
			if limit < 0 || e.isOver() {
				return t, denial
			}
			if next.trial, next.outcome = e.mend(next.trial, append([]fieldref.Path{edits[0].path}, keep...)...); next.admitted {
				e.cures[denial.signature()] = append(e.cures[denial.signature()], next.edits)
				return next.trial, next.outcome
			}
			if next.isBySchema() || seen[next.signature()] {
				continue
			}
			if seen[next.signature()] = true; isNamed {
				open = slices.Concat([]attempt{next}, open, []attempt{from})
				break
			}
			open = append(open, next)
		}
	}
	return t, denial
}

// remedies yields edits that may end a denial, and whether the denial names their field: what has
// helped before, many values of the fields that it names, and then a few of every other.
func (e *explorer) remedies(from attempt, keep []fieldref.Path) iter.Seq2[[]edit, bool] {
	return func(yield func([]edit, bool) bool) {
		isKept := func(each edit) bool {
			return slices.ContainsFunc(keep, func(path fieldref.Path) bool { return overlaps(path, each.path) })
		}
		for _, cure := range e.cures[from.signature()] {
			if !slices.ContainsFunc(cure, isKept) && !yield(cure, true) {
				return
			}
		}
		offer := func(path fieldref.Path, isNamed bool, values ...any) bool {
			return !slices.ContainsFunc(values, func(value any) bool {
				return !isKept(edit{path, value}) && !takesForEver(value) && !yield([]edit{{path, value}}, isNamed)
			})
		}
		tokens := tokensOf(from.violation.Message)
		named, others := e.suspects(from, keep)
		for _, path := range named {
			if !offer(path, true, e.candidates(from.last(), path, tokens)...) {
				return
			}
		}
		for _, name := range []string{"labels", "annotations"} {
			if !strings.Contains(strings.ToLower(from.reason()), strings.TrimSuffix(name, "s")) {
				continue
			}
			for _, key := range textsIn(slices.Concat(e.constantsOf(metadataPath.Child(name)), tokens)) {
				if !offer(metadataPath.Child(name).Child(key), false, "a") {
					return
				}
			}
		}
		for _, count := range []int{1, maxTokens} {
			for _, path := range others {
				values := e.candidates(from.last(), path, nil)
				if n := e.finder.Schema(path); len(n.Enum) == 0 && n.Type != "boolean" {
					values = values[:min(len(values), count)]
				}
				if !offer(path, false, values...) {
					return
				}
			}
		}
	}
}

// suspects returns a path for each field, those nearest to what is kept first. Those that the denial
// names, or that a policy reads beside what is kept, are apart.
func (e *explorer) suspects(from attempt, keep []fieldref.Path) (named, others []fieldref.Path) {
	words := wordsOf(from.violation.Message)
	exact, _ := fieldref.Parse(from.violation.Field)
	for n := range e.guide.root().All() {
		if n.Parent == nil || isEnvelope(n) || e.hasStatus() && n.Line()[1].Name == "status" {
			continue
		}
		path := firstPath(n)
		switch isNamed := n.Name != "" && words.IsSuperset(wordsOf(n.Name)); {
		case len(exact) > 1 && e.guide.field(exact) == n.Field() && len(exact) == len(path):
			named = slices.Insert(named, 0, exact)
		case isNamed && len(path) > 1 && len(named) < maxTokens:
			named = append(named, path)
		default:
			others = append(others, path)
		}
	}
	if words.Has("name") || slices.Equal(exact, namePath) {
		named = append(named, namePath)
	}
	var focus fieldref.Path
	policies := slices.DeleteFunc(slices.Clone(e.mentions), func(m mention) bool { return m.self != "" })
	if len(keep) > 0 {
		focus = keep[0]
		policies = slices.DeleteFunc(policies, func(m mention) bool { return !m.names(e.guide.field(focus)) })
	}
	slices.SortStableFunc(others, func(a, b fieldref.Path) int { return distance(a, focus) - distance(b, focus) })
	for _, path := range others {
		isRead := func(m mention) bool { return m.names(e.guide.field(path)) }
		if len(path) > 1 && len(named) < maxTokens && slices.ContainsFunc(policies, isRead) {
			named = append(named, path)
		}
	}
	return named, others
}

// firstPath returns where an object has its first value of n.
func firstPath(n *shape.Node) fieldref.Path {
	switch {
	case n.Parent == nil:
		return nil
	case n == n.Parent.Item:
		return firstPath(n.Parent).At(0)
	}
	return firstPath(n.Parent).Child(cmp.Or(n.Name, example.MapKey))
}

// candidates returns values for path, and absent, the likeliest first.
func (e *explorer) candidates(obj object, path fieldref.Path, tokens []any) (values []any) {
	n, now := e.finder.Schema(path), valueAt(obj, path)
	if now != absent && !isIdentity(path) && !slices.Contains(e.finder.Schema(path[:len(path)-1]).Required, path[len(path)-1].Key) {
		values = append(values, absent)
	}
	if n.Type == "object" || n.Type == "array" {
		if n.Element() != nil {
			for _, size := range append([]int{1, 2}, e.finder.Sizes(n, tokens)...) {
				sized := e.finder.Sized(e.ctx, obj, path, size)
				values = append(values, sized[:min(len(sized), 1)]...)
			}
		} else if now == absent {
			values = e.finder.Samples(path)
		}
		return values
	}
	values = append(values, e.finder.Edges(n, e.constantsOf(path))...)
	like, _ := now.(string)
	for _, each := range slices.Backward(tokens) {
		if number, ok := each.(int64); ok {
			values = append(values, number, number+1, number-1)
		} else if text, _ := each.(string); strings.ContainsAny(text, "-./:") {
			values = append(values, text, text+cmp.Or(like, "a"), text+"/"+cmp.Or(like, "a"), like+text)
		} else {
			values = append(values, text)
		}
	}
	if isText(n) {
		values = append(values, e.finder.Assorted(n, cmp.Or(like, "a"))...)
	}
	return slices.DeleteFunc(values, func(value any) bool {
		return value != absent && (!e.finder.Fits(n, value) || reflect.DeepEqual(value, now))
	})
}
