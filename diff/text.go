package diff

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/admitsim/admitsim/internal/output/spelling"
	"github.com/admitsim/admitsim/internal/output/textsafe"
)

// maxShown is the most characters of an object or a message that the text has.
const maxShown = 400

var headings = map[Class]string{Safe: "safe", NotJudged: "NOT JUDGED", Breaking: "BREAKING", DataLoss: "LOSES DATA"}

// String returns the report for a person to read, safe to print on a terminal. A change
// that several versions or fields share stands once. The wording and the layout may change.
func (r *Report) String() string {
	var t text
	changes := map[Class]int{}
	last := ""
	for _, group := range groupFields(mergeVersions(r.Findings)) {
		f := group[0]
		if f.CRD != last {
			t.paragraph(f.CRD)
		}
		last = f.CRD
		changes[f.Class] += len(group)
		t.finding(f, len(group)-1)
		t.alike(f, group[1:])
	}
	objects := map[Class]int{}
	heading := "Objects"
	for _, o := range r.Objects {
		if objects[o.Class]++; o.Class == Safe && len(o.Defaulted) == 0 {
			continue
		}
		if heading != "" {
			t.paragraph(heading)
		}
		heading = ""
		t.object(o)
	}

	t.paragraph(spelling.Count(len(r.CRDs), "CRD") + " compared: " + cmp.Or(tally(changes), "no changes"))
	if len(r.Objects)+len(r.SkippedObjects) > 0 {
		t.line(0, "%s", strings.TrimSuffix(spelling.Count(len(r.Objects), "object")+" replayed: "+tally(objects), ": "))
	}
	t.skipped("Objects that belong to no old CRD", r.SkippedObjects)
	t.skipped("Manifests that are not CRDs", r.SkippedManifests)
	return strings.TrimSuffix(t.String(), "\n")
}

// WriteText writes what [Report.String] returns, and a newline.
func (r *Report) WriteText(w io.Writer) error {
	_, err := io.WriteString(w, r.String()+"\n")
	return err
}

// WriteJSON writes the report's stable form, indented and safe for a terminal.
func (r *Report) WriteJSON(w io.Writer) error { return textsafe.WriteJSON(w, r) }

func mergeVersions(findings []Finding) (merged []Finding) {
	index := map[string]int{}
	for _, f := range findings {
		key := f.reading() + f.Field
		if i, ok := index[key]; ok && !slices.Contains(strings.Split(merged[i].Version, ", "), f.Version) {
			merged[i].Version += ", " + f.Version
		} else {
			index[key], merged = len(merged), append(merged, f)
		}
	}
	return merged
}

// reading is the same for findings whose text differs only in where they are.
func (f Finding) reading() string {
	return fmt.Sprintf("%q %v %v", []string{f.CRD, f.Summary, string(f.Class), f.Create.Detail, f.Stored.Detail}, f.Class != Safe && f.Proof == nil, f.GaveUp)
}

// groupFields gathers the same change to several fields of a CRD. A proven one leads.
func groupFields(findings []Finding) (groups [][]Finding) {
	index := map[[4]string]int{}
	for _, f := range findings {
		key := [4]string{f.CRD, f.Version, string(f.Class), f.Summary}
		switch i, ok := index[key]; {
		case !ok || f.Field == "":
			index[key], groups = len(groups), append(groups, []Finding{f})
		case groups[i][0].Proof == nil && f.Proof != nil:
			groups[i] = slices.Insert(groups[i], 0, f)
		default:
			groups[i] = append(groups[i], f)
		}
	}
	return groups
}

func tally(counts map[Class]int) string {
	names := map[Class]string{Safe: "safe", NotJudged: "not judged", Breaking: "breaking", DataLoss: "losing data"}
	var parts []string
	for _, class := range slices.Backward(classes) {
		if counts[class] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[class], names[class]))
		}
	}
	return strings.Join(parts, ", ")
}

// text is written only through line, which escapes it.
type text struct{ strings.Builder }

func (t *text) line(indent int, format string, args ...any) {
	t.WriteString(strings.Repeat(" ", indent) + textsafe.Line(fmt.Sprintf(format, args...)) + "\n")
}

func (t *text) paragraph(first string) {
	if t.Len() > 0 {
		t.WriteByte('\n')
	}
	t.line(0, "%s", first)
}

func (t *text) detail(label, value string) {
	if value != "" {
		t.line(14, "%-8s%s", label, value)
	}
}

func (t *text) finding(f Finding, others int) {
	subject := strings.TrimSpace(f.Version + " " + f.Field)
	if others > 0 {
		subject += " and " + spelling.Count(others, "more field")
	}
	if subject != "" {
		subject += ": "
	}
	t.line(2, "%-12s%s%s", headings[f.Class], subject, f.Summary)
	if f.Class != Safe || f.Create.Outcome != Unaffected {
		t.detail("create", f.Create.Detail)
		t.detail("stored", f.Stored.Detail)
	}
	if f.Class == Safe {
		return
	}
	t.detail("old", f.Old.String())
	t.detail("new", f.New.String())
	switch {
	case f.Proof != nil:
		t.proof(f.Proof)
	case f.GaveUp && f.Class == NotJudged:
		t.detail("proof", "unproven: the search gave up at its limit, which does not make it safe")
	case f.GaveUp:
		t.detail("proof", "unproven: the search gave up at its limit")
	case f.Class == NotJudged:
		t.detail("proof", "unproven: nothing was found that it breaks, which does not make it safe")
	default:
		t.detail("proof", "unproven")
	}
}

// alike lists the other fields of a group, with the outcomes that are not those of its first.
func (t *text) alike(first Finding, others []Finding) {
	label := "also"
	for _, f := range others {
		var own []string
		if f.Create.Outcome != first.Create.Outcome {
			own = append(own, "create: "+string(f.Create.Outcome))
		}
		if f.Stored.Outcome != first.Stored.Outcome {
			own = append(own, "stored: "+string(f.Stored.Outcome))
		}
		if f.GaveUp && !first.GaveUp {
			own = append(own, "unproven: the search gave up at its limit")
		} else if f.Class != Safe && f.Proof == nil && first.Proof != nil {
			own = append(own, "unproven")
		}
		if len(own) > 0 {
			f.Field += " (" + strings.Join(own, ", ") + ")"
		}
		t.detail(label, f.Field)
		label = ""
	}
}

func (t *text) proof(p *Proof) {
	label := "proof"
	for i, trial := range p.Trials {
		if i == 0 && trial.Object != nil {
			if trial.Stored != nil && trial.Subresource == "" {
				t.detail(label, "from "+content(trial.Stored))
				t.detail("", "to "+content(trial.Object))
			} else {
				t.detail(label, content(trial.Object))
			}
			label = ""
		}
		outcome := trial.outcome()
		if i > 0 && len(trial.Causes) > 0 && slices.Equal(trial.Causes, p.Trials[0].Causes) {
			outcome = "refused likewise"
		}
		t.detail(label, trial.Name+": "+shorten(outcome, maxShown))
		label = ""
	}
}

// content is an example without what all of them have.
func content(obj map[string]any) string {
	n := mapping(obj).Without("apiVersion", "kind")
	if n.Mapping("metadata").Text("name") == "example" {
		n = n.Without("metadata")
	}
	return shorten(readable(n), maxShown)
}

func (t Trial) outcome() string {
	switch {
	case !t.New.Allowed && t.Old.Allowed:
		return "was allowed, now refused: " + strings.Join(t.Causes, "; ")
	case !t.New.Allowed:
		return "refused: " + strings.Join(t.Causes, "; ")
	case len(t.Changes) > 0:
		return "allowed, but " + describeChanges(t.Changes)
	case len(t.New.Warnings) > len(t.Old.Warnings):
		return "still allowed, with a warning"
	}
	return "still allowed"
}

func describeChanges(changes []Change) string {
	parts := make([]string, len(changes))
	for i, c := range changes {
		switch {
		case c.Removed:
			parts[i] = "loses " + c.Field
		case c.Old == nil:
			parts[i] = fmt.Sprintf("gains %s = %s", c.Field, show(c.New))
		default:
			parts[i] = fmt.Sprintf("%s is %s and not %s", c.Field, show(c.New), show(c.Old))
		}
	}
	return strings.Join(parts, ", ")
}

func (t *text) object(o Replay) {
	t.line(2, "%-12s%s %s (%s)", headings[o.Class], o.Kind, strings.TrimPrefix(o.Namespace+"/"+o.Name, "/"), o.Position)
	t.detail("read", describeChanges(slices.Concat(o.Lost, o.Defaulted)))
	if len(o.CreateRefused) > 0 {
		t.detail("create", "refused: "+shorten(strings.Join(o.CreateRefused, "; "), maxShown))
	}
	switch o.Stored {
	case Locked, Restricted:
		t.detail("edit", o.Edit+": refused: "+shorten(strings.Join(o.EditRefused, "; "), maxShown))
	case Ratcheted:
		t.detail("edit", "allowed while the invalid values stay as they are")
	case Deleted:
		t.detail("stored", "deleted with the CRD")
	}
	t.detail("note", o.Note)
}

func (t *text) skipped(what string, counts map[string]int) {
	var parts []string
	for _, kind := range union(counts, nil) {
		parts = append(parts, fmt.Sprintf("%d %s", counts[kind], kind))
	}
	if len(parts) > 0 {
		t.line(0, "%s, skipped: %s", what, strings.Join(parts, ", "))
	}
}
