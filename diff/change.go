package diff

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/admitsim/admitsim/internal/analysis/example"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

// A change is a finding as the two CRDs alone suggest it, and what to try in order to
// prove it. The finding stands as it is if every try fails.
type change struct {
	Finding
	old, new *version
	// path is the value to vary, with index 0 for any item, and values are tried first.
	path   fieldref.Path
	values []any
	hints  example.Hints

	// refusal asks for an object that the old version admits and this change refuses.
	refusal *contrast
	// transition extends that to pairs of a stored object and an edit.
	transition bool
	// alteration asks for one that is saved differently at or below this path, and
	// ifAltered is the class that it would show.
	alteration fieldref.Path
	ifAltered  Class
	// widens turns both questions round: the new version takes more than the old.
	widens bool
	// merges asks for an apply that is merged no longer.
	merges bool
	// unserved asks for any object, since none is taken any more.
	unserved bool
	// awaitsObjects is set if only the exported objects can judge the change.
	awaitsObjects bool
}

var (
	unaffected     = Effect{Unaffected, "unaffected"}
	unknown        = Effect{Unknown, "not known"}
	createRefused  = Effect{Refused, "refused if it does not comply"}
	createPruned   = Effect{Pruned, "the value is dropped, or refused under strict field validation"}
	createAltered  = Effect{Altered, "saved with another value than before"}
	storedRatchets = Effect{Ratcheted, "can be read, and edited while the value stays as it is"}
	storedUntyped  = Effect{Restricted, "can be read and labelled, but every server-side apply fails until the value is of the new type"}
	storedPruned   = Effect{Pruned, "the value is hidden from reads at once, and gone for good after the next write"}
	storedAltered  = Effect{Altered, "read with the new default at once, which the next write stores"}
)

func (c *change) is(class Class, create, stored Effect) *change {
	c.Class, c.Create, c.Stored = class, create, stored
	return c
}

func (c *change) safe() *change      { return c.is(Safe, unaffected, unaffected) }
func (c *change) notJudged() *change { return c.is(NotJudged, unknown, unknown) }

// safeBecause takes back what was going to be tried.
func (c *change) safeBecause(reason string) *change {
	*c = change{Finding: c.Finding}
	c.Summary += "; " + reason
	return c.safe()
}

// loses marks a change that drops the value at path.
func (c *change) loses(path fieldref.Path) *change {
	c.path, c.alteration, c.ifAltered = path, path, DataLoss
	return c.is(DataLoss, createPruned, storedPruned)
}

// add records a change, which is not judged until its caller says otherwise.
func (p *pair) add(keyword string, oldAt, newAt fieldref.Path, format string, args ...any) *change {
	c := &change{Finding: Finding{
		CRD: p.name, Keyword: keyword, Summary: fmt.Sprintf(format, args...), Old: p.old.locate(oldAt), New: p.new.locate(newAt),
		Subject: p.subjectAt(keyword, newAt),
	}}
	p.changes = append(p.changes, c)
	return c.notJudged()
}

// subjectAt returns the new value of a keyword, unless that is a whole part of the CRD or
// Field says it all.
func (p *pair) subjectAt(keyword string, at fieldref.Path) string {
	switch last := len(at) - 1; {
	case keyword == "subresources":
		return at[last].Key
	case last < 1 || at[last].Key != keyword || slices.Contains([]string{"versions", "properties", "required", "additionalProperties", "conversion", "description"}, keyword):
		return ""
	}
	if value, _ := at[1:].Get(map[string]any(p.new.spec)); value != nil {
		return readable(value)
	}
	return ""
}

// subjectOf returns the value of one keyword, or else all of several.
func subjectOf(keywords mapping) string {
	if len(keywords) > 1 {
		return readable(keywords)
	}
	for _, value := range keywords {
		return readable(value)
	}
	return ""
}

func sorted(values []any) string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = readable(value)
	}
	slices.Sort(texts)
	return strings.Join(texts, ", ")
}

// differing returns the keys at which a and b differ, sorted.
func differing(a, b mapping) (keys []string) {
	for _, key := range union(a, b) {
		if !equal(a[key], b[key]) {
			keys = append(keys, key)
		}
	}
	return keys
}

func equal(a, b any) bool { return len(fieldref.Diff(a, b)) == 0 }

// missing returns the items of a that b lacks.
func missing(a, b []any) (items []any) {
	has := map[string]bool{}
	for _, item := range b {
		has[example.JSON(item)] = true
	}
	for _, item := range a {
		if !has[example.JSON(item)] {
			items = append(items, item)
		}
	}
	return items
}

// describe says what became of a key.
func describe(key string, before, after mapping) string {
	switch {
	case !before.Has(key):
		return fmt.Sprintf("%s added: %s", key, show(after[key]))
	case !after.Has(key):
		return fmt.Sprintf("%s removed (was %s)", key, show(before[key]))
	}
	return fmt.Sprintf("%s changed from %s to %s", key, show(before[key]), show(after[key]))
}

var unescapeHTML = strings.NewReplacer(`\\`, `\\`, `\u003c`, "<", `\u003e`, ">", `\u0026`, "&")

func readable(value any) string { return unescapeHTML.Replace(example.JSON(value)) }

func show(value any) string { return shorten(readable(value), 120) }

func showAll(values []any) string { return strings.TrimSuffix(show(values)[1:], "]") }

func shorten(text string, limit int) string {
	if utf8.RuneCountInString(text) <= limit {
		return text
	}
	return string([]rune(text)[:limit]) + "…"
}
