package lint

import (
	"context"
	"reflect"
	"slices"
	"strings"

	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/manifest/source"
	"github.com/admitsim/admitsim/internal/shape"
	"github.com/admitsim/admitsim/internal/upstream"
	"github.com/admitsim/admitsim/pipeline"
)

// This file asks the server what it has against each CRD.

func refusalsOf(ctx context.Context, docs []*manifest.Document) map[*manifest.Document][]pipeline.Problem {
	load := func(docs ...*manifest.Document) []pipeline.Problem {
		_, err := pipeline.New(pipeline.Load(pipeline.Source(source.Of(docs...))))
		return pipeline.Problems(err)
	}
	refusals := map[*manifest.Document][]pipeline.Problem{}
	var accepted []*manifest.Document
	for _, doc := range docs {
		if ctx.Err() != nil {
			return nil
		}
		// A CRD of the same name is another edition, not a rival.
		refusals[doc] = load(doc)
		if len(refusals[doc]) == 0 && !slices.ContainsFunc(accepted, func(other *manifest.Document) bool { return other.Name == doc.Name }) {
			accepted = append(accepted, doc)
		}
	}
	if len(accepted) > 1 {
		for _, clash := range load(accepted...) {
			owner := slices.IndexFunc(accepted, func(doc *manifest.Document) bool { return doc.Name == clash.Object.Name })
			doc := accepted[max(owner, 0)]
			refusals[doc] = append(refusals[doc], clash)
		}
	}
	return refusals
}

// reportRefusals runs after the costs are checked, since it leaves those to that check.
func (d *definition) reportRefusals(problems []pipeline.Problem) {
	object := d.doc.Object()
	costly := slices.ContainsFunc(d.findings, func(f Finding) bool { return f.Check == RuleCost || f.Check == SchemaCost })
	for _, p := range problems {
		f := Finding{
			Check: Invalid, Severity: Error, Message: p.Detail(),
			Location: Location{File: p.Position.File, Line: p.Position.Line, Column: p.Position.Column},
		}
		if index, below, ok := inSchema(p, object); ok {
			if costly && upstream.IsAboutCost(p.Cause) {
				continue
			}
			field, schema := shape.FieldAt(below)
			keyword := keywordPart(strings.TrimPrefix(p.Field, shape.RootPath(index).String()), schema)
			f.Versions, f.Field = d.versionsNamedBy(index), field
			f.Message = strings.TrimPrefix(keyword+": ", ": ") + upstream.WithoutQuotedRule(p.Cause)
		}
		f.Subject = f.Message // in the server's words
		d.add(f)
	}
}

// inSchema returns the version in whose schema the server found a problem, and where in it.
func inSchema(p pipeline.Problem, crd map[string]any) (version int, below fieldref.Path, ok bool) {
	path, _ := fieldref.Resolve(p.Field, crd)
	// What could not be decoded has the whole path in its cause.
	if len(path) < 3 || p.Cause == p.Detail() {
		return 0, nil, false
	}
	root := shape.RootPath(path[2].Index)
	return path[2].Index, path[min(len(root), len(path)):], path.HasPrefix(root)
}

// versionsNamedBy allows for the server's naming only the first if all have one schema.
func (d *definition) versionsNamedBy(index int) []string {
	var names []string
	for _, v := range d.written {
		if !reflect.DeepEqual(v.Schema, d.written[0].Schema) {
			return []string{d.written[index].Name}
		}
		names = append(names, v.Name)
	}
	return names
}

// keywordPart returns what the server's text of a path has after the way to its schema.
func keywordPart(text string, schema fieldref.Path) string {
	for _, step := range schema {
		text = strings.TrimPrefix(text, ".")
		if rest, ok := strings.CutPrefix(text, "["+step.Key+"]"); ok {
			text = rest
		} else {
			text = strings.TrimPrefix(text, step.Key)
		}
	}
	return strings.TrimPrefix(text, ".")
}
