package lint

import (
	"fmt"
	"io"
	"maps"
	"math"
	"strconv"
	"strings"

	"github.com/admitsim/admitsim/internal/analysis/example"
	"github.com/admitsim/admitsim/internal/output/spelling"
	"github.com/admitsim/admitsim/internal/output/textsafe"
	"github.com/admitsim/admitsim/internal/shape"
	"github.com/admitsim/admitsim/pipeline"
)

// String returns the findings, each schema's cost with its costliest expressions, and a
// summary. Findings that are alike stand together, with their advice once.
// Like the other String methods here it is for a person to read, and safe for a
// terminal. Its wording and layout may change.
func (r *Report) String() string {
	const costliest = 5
	var text strings.Builder
	for _, group := range groupAlike(r.Findings) {
		text.WriteString(group[0].String() + others(group[1:]) + "\n\n")
	}
	for _, s := range r.Schemas {
		text.WriteString(s.text(costliest) + "\n\n")
	}
	text.WriteString(spelling.Count(r.CRDs, "CRD") + " checked")
	if r.Skipped > 0 {
		text.WriteString(", " + spelling.Count(r.Skipped, "other object") + " skipped")
	}
	return fmt.Sprintf("%s: %s, %s, %s\n", &text, spelling.Count(r.Count(Error), "error"), spelling.Count(r.Count(Warning), "warning"), spelling.Count(r.Count(Note), "note"))
}

// groupAlike gathers the warnings, or the notes, of a check that give the same advice, if there are several.
func groupAlike(findings []Finding) (groups [][]Finding) {
	const several = 3
	type advice struct {
		Check
		Severity
		message string
	}
	adviceOf := func(f Finding) advice {
		if f.gist != "" {
			return advice{f.Check, f.Severity, ""}
		}
		return advice{f.Check, f.Severity, f.Message}
	}
	alike := map[advice][]Finding{}
	for _, f := range findings {
		alike[adviceOf(f)] = append(alike[adviceOf(f)], f)
	}
	for _, f := range findings {
		switch group, isDue := alike[adviceOf(f)]; {
		case !isDue:
		case len(group) < several || f.Severity == Error:
			groups = append(groups, []Finding{f})
		default:
			groups = append(groups, group)
			delete(alike, adviceOf(f))
		}
	}
	return groups
}

// others lists the rest of a group, each on a line.
func others(findings []Finding) string {
	if len(findings) == 0 {
		return ""
	}
	text := fmt.Sprintf("\n    And %d more like it:", len(findings))
	for _, f := range findings {
		line := f.position() + ": " + f.title()
		if f.gist != "" {
			line += " (" + f.gist + ")"
		}
		text += "\n      " + textsafe.Line(line)
	}
	return text
}

// WriteText writes what [Report.String] returns.
func (r *Report) WriteText(w io.Writer) error {
	_, err := io.WriteString(w, r.String())
	return err
}

// WriteJSON writes the report's stable form, indented and safe for a terminal.
func (r *Report) WriteJSON(w io.Writer) error { return textsafe.WriteJSON(w, r) }

// String returns a line that says where the finding is, and its message below that.
func (f Finding) String() string {
	// A compiler's error has several lines.
	message := strings.ReplaceAll(textsafe.Block(f.Message), "\n", "\n    ")
	if f.Example != nil {
		message += "\n    " + strings.ReplaceAll(f.Example.String(), "\n", "\n    ")
	}
	return textsafe.Line(fmt.Sprintf("%s: %s: %s [%s]", f.position(), f.Severity, f.title(), f.Check)) + "\n    " + message
}

func (f Finding) title() string {
	return strings.TrimSuffix(owner(f.CRD, f.Versions)+": "+f.Field, ": ")
}

// String returns the object without its kind, and the verdict.
func (e Example) String() string {
	content := func(obj map[string]any) string {
		obj = maps.Clone(obj)
		maps.DeleteFunc(obj, func(key string, _ any) bool { return shape.IsEnvelope(key) })
		return textsafe.Line(example.JSON(obj))
	}
	shown := content(e.Object)
	if e.Stored != nil {
		shown = "an update from " + content(e.Stored) + " to " + shown
	}
	if len(e.Refusals) == 0 {
		return "This is admitted: " + shown
	}
	return "This is refused: " + shown + "\n  " + textsafe.Line(strings.Join(e.Refusals, "; "))
}

// String returns the cost of the schema, and that of every expression in it.
func (s Schema) String() string { return s.text(len(s.Expressions)) }

func (s Schema) text(most int) string {
	lines := []string{fmt.Sprintf("%s: estimated cost %s, %s of the schema's budget", owner(s.CRD, s.Versions), amount(s.Cost), share(s.Cost, s.Budget))}
	shown := s.Expressions[:min(most, len(s.Expressions))]
	width := 0
	for _, e := range shown {
		width = max(width, len(amount(e.Cost)))
	}
	for _, e := range shown {
		line := fmt.Sprintf("  %*s %7s of a rule's  %s: %s", width, amount(e.Cost), share(e.Cost, e.Budget), e.position(), orRoot(e.Field))
		if e.Keyword != "rule" {
			line += ", " + e.Keyword
		}
		var causes []string
		for _, b := range e.Bounds {
			if b.Current == 0 {
				causes = append(causes, "no "+b.Keyword+" on "+b.Field)
			}
		}
		if len(causes) > 0 {
			line += " (" + strings.Join(causes, ", ") + ")"
		}
		lines = append(lines, line)
	}
	if rest := s.Expressions[len(shown):]; len(rest) > 0 {
		lines = append(lines, fmt.Sprintf("  and %d more, none above %s", len(rest), amount(rest[0].Cost)))
	}
	for i := range lines {
		lines[i] = textsafe.Line(lines[i])
	}
	return strings.Join(lines, "\n")
}

func (l Location) position() string { return pipeline.Position{File: l.File, Line: l.Line}.String() }

func owner(crd string, versions []string) string {
	return strings.TrimSpace(crd + " " + strings.Join(versions, ", "))
}

func amount(cost uint64) string {
	if cost == math.MaxUint64 {
		return "unlimited"
	}
	return grouped(cost)
}

func share(cost, budget uint64) string {
	switch percent := 100 * float64(cost) / float64(budget); {
	case percent < 0.1:
		return "<0.1%"
	case percent > 1000:
		return ">1000%"
	default:
		return fmt.Sprintf("%.1f%%", percent)
	}
}

func grouped(n uint64) string {
	if n < 1000 {
		return strconv.FormatUint(n, 10)
	}
	return fmt.Sprintf("%s,%03d", grouped(n/1000), n%1000)
}

func listed(items []string, conjunction string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " " + conjunction + " " + items[len(items)-1]
}
