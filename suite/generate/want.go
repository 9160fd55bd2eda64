package generate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/admitsim/admitsim/internal/analysis/example"
	"github.com/admitsim/admitsim/internal/expect"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/trace"
	"github.com/admitsim/admitsim/internal/trace/explain"
	"github.com/admitsim/admitsim/internal/upstream"
	"github.com/admitsim/admitsim/pipeline"
)

// This file says what a case wants, in none of the server's words, since those change between releases.

var allowed = mapping{{"allowed", true}}

type violation = explain.Violation

func violationsOf(result *pipeline.Result) []violation { return explain.Of(result).Violations() }

// isDueTo reports whether the server has nothing to add to what the search saw. Only a junctor
// has several violations, since the server also reports those of a branch.
func isDueTo(c *example.Constraint, violations []violation) bool {
	stage := trace.OpenAPI
	if c.Rule != nil {
		stage = trace.CEL
	}
	return (len(violations) == 1 || len(violations) > 1 && c.Keyword.IsJunctor()) &&
		!slices.ContainsFunc(violations, func(v violation) bool { return v.Stage != stage })
}

func messagesOf(violations []violation) string {
	var messages []string
	for _, v := range violations {
		messages = append(messages, upstream.WithoutValue(v.Message))
	}
	return strings.Join(messages, "; and ")
}

// wantDenied describes the violations of some constraints.
func wantDenied(violations []violation, broken ...*example.Constraint) mapping {
	var denied []any
	for _, v := range violations {
		var wanted mapping
		if at, ok := spell(cmp.Or(v.Field, ".")); ok {
			wanted = mapping{{"at", at}}
		}
		switch {
		case v.Terms != nil && slices.ContainsFunc(broken, func(c *example.Constraint) bool { return c.Keyword.Name == v.Keyword }):
			wanted = append(wanted, pair{"keyword", v.Terms})
		case v.Keyword != "":
			wanted = append(wanted, pair{"keyword", v.Keyword})
		default:
			wanted = append(wanted, pair{"stage", string(v.Stage)})
		}
		if v.Stage == trace.CEL {
			wanted = append(wanted, pair{"containing", gist(v, broken)})
		}
		denied = append(denied, wanted)
	}
	if len(denied) == 1 {
		return mapping{{"denied", denied[0]}}
	}
	return mapping{{"denied", denied}}
}

// spell returns a field as a suite can name it. The server does not escape a name such as match[].
func spell(field string) (string, bool) {
	if _, err := fieldref.Parse(field); err != nil {
		field = fieldref.Path{}.Child(field).String()
	}
	return field, expect.At(field).Mistake() == nil
}

// gist returns the part of a rule's violation that its author wrote. How the value is quoted
// before that differs between releases.
func gist(v violation, broken []*example.Constraint) string {
	for _, c := range broken {
		if c.Rule == nil {
			continue
		}
		if own := strings.TrimSpace(cmp.Or(c.Rule.Message, c.Rule.Rule)); strings.HasSuffix(v.Message, own) {
			return own
		}
	}
	return upstream.WithoutValue(v.Message)
}

// wantSaved returns what pins the defaults of the fields at paths, and that the others have none:
// all that is saved of the objects which lack them. Down to a depth, objects also hold what is not
// the author's, so there it pins each field by itself.
func wantSaved(saved map[string]any, paths []fieldref.Path, depth int) (want mapping) {
	var (
		fields mapping
		absent []any
	)
	isPinned := map[string]bool{}
	for _, path := range paths { // the shortest first
		isField := len(path) <= depth
		if !isField {
			path = path[:len(path)-1]
		}
		isWithin := false
		for i := range path {
			isWithin = isWithin || isPinned[path[:i+1].String()]
		}
		if isWithin || expect.Present(path.String()).Mistake() != nil {
			continue
		}
		isPinned[path.String()] = true
		if value, found := path.Get(saved); found {
			fields = append(fields, pair{path.String(), value})
		} else if isField {
			absent = append(absent, path.String())
		}
	}
	if fields != nil {
		want = append(want, pair{"fields", fields})
	}
	if absent != nil {
		want = append(want, pair{"absent", absent})
	}
	return want
}
