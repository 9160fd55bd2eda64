package lint

import (
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/admitsim/admitsim/internal/apiserver/crd/structural"
	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/manifest/source"
	"github.com/admitsim/admitsim/pipeline"
)

// This file asks the server what it has against each CRD.

func refusalsOf(docs []*manifest.Document) map[*manifest.Document][]pipeline.Problem {
	load := func(docs ...*manifest.Document) []pipeline.Problem {
		_, err := pipeline.New(pipeline.Load(pipeline.Source(source.Of(docs...))))
		return pipeline.Problems(err)
	}
	refusals := map[*manifest.Document][]pipeline.Problem{}
	var accepted []*manifest.Document
	for _, doc := range docs {
		// A CRD of the same name is another edition, not a rival.
		refusals[doc] = load(doc)
		if len(refusals[doc]) == 0 && !slices.ContainsFunc(accepted, func(other *manifest.Document) bool { return other.Name == doc.Name }) {
			accepted = append(accepted, doc)
		}
	}
	if len(accepted) > 1 {
		for _, clash := range load(accepted...) {
			owner := slices.IndexFunc(accepted, func(doc *manifest.Document) bool { return strings.HasPrefix(clash.Message, subjectOf(doc)) })
			doc := accepted[max(owner, 0)]
			refusals[doc] = append(refusals[doc], clash)
		}
	}
	return refusals
}

func subjectOf(doc *manifest.Document) string { return strings.TrimSpace(doc.Kind+" "+doc.Name) + ": " }

var (
	inSchema  = regexp.MustCompile(`(?s)^spec\.versions\[(\d+)\]\.schema\.openAPIV3Schema(.*?): (.*)`)
	aboutCost = regexp.MustCompile(`^Forbidden: (.* exceeds budget by |contributed to estimated rule cost total)`)
	// The server quotes a whole rule before it says what is wrong with it.
	quotedRule = regexp.MustCompile(`^Invalid value: \{"Rule":.*?"OptionalOldSelf":\w+\}: `)
)

// reportRefusals runs after the costs are checked, since it leaves those to that check.
func (d *definition) reportRefusals(problems []pipeline.Problem) {
	object := d.doc.Object()
	costly := slices.ContainsFunc(d.findings, func(f Finding) bool { return f.Check == RuleCost || f.Check == SchemaCost })
	for _, p := range problems {
		f := Finding{
			Check: Invalid, Severity: Error, Message: strings.TrimPrefix(p.Message, subjectOf(d.doc)),
			Location: Location{File: p.Position.File, Line: p.Position.Line, Column: p.Position.Column},
		}
		if match := inSchema.FindStringSubmatch(f.Message); match != nil {
			index, _ := strconv.Atoi(match[1])
			if costly && aboutCost.MatchString(match[3]) {
				continue
			}
			schema, _ := fieldref.Path{}.Child("spec").Child("versions").At(index).Child("schema").Child("openAPIV3Schema").Get(object)
			path, _ := fieldref.Resolve(match[2], schema)
			f.Versions, f.Field = d.versionsNamedBy(index), structural.FieldOf(schemaPart(path))
			f.Message = strings.TrimPrefix(keywordPart(match[2], schemaPart(path))+": ", ": ") + quotedRule.ReplaceAllString(match[3], "")
		}
		d.add(f)
	}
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

// schemaPart returns the start of a path that leads from schema to schema.
func schemaPart(path fieldref.Path) fieldref.Path {
	n := 0
	for n < len(path) {
		switch key := path[n].Key; {
		case key == "properties" && n+1 < len(path):
			n += 2
		case key == "items" || key == "additionalProperties":
			n++
		default:
			return path[:n]
		}
	}
	return path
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
