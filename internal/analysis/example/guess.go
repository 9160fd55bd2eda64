package example

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/google/cel-go/common/operators"

	"github.com/admitsim/admitsim/internal/analysis/rule"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/shape"
)

// This file steers the functions that cannot be worked backwards, such as matches and quantity,
// by trying values that are near the constants of the expression.

// maxGuesses is how many values are tried at one path.
const maxGuesses = 400

// parsedTexts are for the libraries that parse strings, with values on both sides of likely bounds.
var parsedTexts = []string{
	"10s", "1m", "1h", "24h", "0s", "1ms", "1ns", "8760h", "87600h", "-1s", "0", "1", "2", "100", "65536", "-1", "0.5", "1.5", "100m", "1Ki", "1Mi", "1Gi", "1Ei",
	"50%", "0%", "100%", "101%", "1.0.0", "0.0.1", "99.0.0", "v1", "2020-01-01T00:00:00Z", "2030-01-01T00:00:00Z", "1970-01-01T00:00:00Z",
	"192.0.2.1", "192.0.2.2", "198.51.100.1", "127.0.0.1", "0.0.0.0", "169.254.0.1", "224.0.0.1", "2001:db8::1", "2001:DB8::1", "::1", "::",
	"192.0.2.0/24", "192.0.2.1/24", "192.0.2.0/31", "192.0.2.1/32", "198.51.100.0/24", "10.0.0.0/8", "0.0.0.0/0", "2001:db8::/32", "2001:db8::/64", "2001:db8::1/128",
	"https://example.com", "http://example.com", "ftp://example.com", "https://example.com/path", "https://example.com?a=b", "https://example.com#a",
	"https://user@example.com", "https://example.com:8443", "https:///path", "example.com", "example.com/name", "example.com:8443", "*.example.com",
	"/example", "Example", "not valid!", "-example", "example-", "a/b/c", "a,b", "a:b", "a=b",
}

// guess tries other values at each path that t reads.
func (s *steering) guess(t term, d draft) drafts {
	return later(func() drafts {
		if s.isCount(t, d) {
			return nothing
		}
		paths := s.reads(t, d)
		singly := across(paths, func(path fieldref.Path) drafts {
			values := s.guessesAt(t, path, d)
			return across(values[:min(len(values), maxGuesses)], func(value any) drafts {
				if !s.step() {
					return nothing
				}
				return s.each(d, path, value)
			})
		})
		return either(singly, later(func() drafts { return s.shareItem(paths, d) }))
	})
}

// isCount reports whether t only adds and compares constants and the sizes of lists. That can be
// worked backwards, and guesses at long lists take long.
func (s *steering) isCount(t term, d draft) bool {
	switch op := t.op(); {
	case op == "size":
		path := s.place(t.arg(0), d)
		return len(path) > 1 && s.schemaAt(path).Item != nil
	case op == operators.Conditional:
		return s.isCount(t.arg(1), d) && s.isCount(t.arg(2), d)
	case op == operators.Add || op == operators.Subtract || opposites[op] != "":
		return s.isCount(t.arg(0), d) && s.isCount(t.arg(1), d)
	}
	return t.op() == rule.OpLiteral
}

// shareItem puts one item in all the lists among the paths.
func (s *steering) shareItem(paths []fieldref.Path, d draft) drafts {
	lists := slices.DeleteFunc(slices.Clone(paths), func(path fieldref.Path) bool { return s.schemaAt(path).Item == nil })
	if len(lists) < 2 {
		return nothing
	}
	for _, path := range lists {
		d = s.edit(d, path, []any{s.item(s.schemaAt(lists[0]), 0)})
	}
	return just(d)
}

// withPair gives a macro two items to go over.
func (s *steering) withPair(macro term, d draft) drafts {
	return later(func() drafts {
		if path := s.place(macro.arg(0), d); len(path) > 1 && s.schemaAt(path).Item != nil {
			return s.each(d, path, s.pairs(s.schemaAt(path), hintsOf(macro.expr))...)
		}
		return nothing
	})
}

// pairs returns lists that repeat an item, or have two in either order.
func (s *steering) pairs(n *shape.Node, h Hints) []any {
	first, second := s.item(n, 0), s.item(n, 1)
	lists := []any{[]any{first, first}, []any{first, second}, []any{second, first}}
	if isComposite(n.Item) {
		for _, item := range s.edits(n.Item, first, h, editsPerField) {
			lists = append(lists, []any{item, item})
		}
	}
	return lists[:min(len(lists), editsPerField)]
}

func (s *steering) guessesAt(t term, path fieldref.Path, d draft) (values []any) {
	n, now := s.schemaAt(path), d.own(path)
	h := hintsOf(t.expr)
	if text, _ := now.(string); len(n.Enum) == 0 && (n.Type == "string" || n.XIntOrString) {
		values = slices.DeleteFunc(anys(s.writtenTexts(t, n, text, d)), func(value any) bool { return !s.fits(n, value) })
	}
	if list, _ := now.([]any); n.Item != nil && n.Item.Type == "string" {
		texts := slices.DeleteFunc(anys(s.textsFor(t, "", d)), func(text any) bool { return !s.fits(n.Item, text) })
		for _, text := range texts {
			values = append(values, append(slices.Clip(list), text), []any{text})
		}
		values = append(values, append([]any{}, anys(h.texts)...))
	}
	if isComposite(n) && now != nil {
		values = append(s.edits(n, now, h.Everything(), editsPerField), values...)
	}
	if n.Item != nil {
		values = slices.Insert(values, min(len(values), maxGuesses-editsPerField), s.pairs(n, h)...)
	}
	if len(path) == 1 {
		return values
	}
	if values = append(values, s.samples(n, h, all)...); now != nil && !slices.Contains(s.schemaAt(path[:len(path)-1]).Required, path[len(path)-1].Key) {
		values = slices.Insert(values, min(len(values), maxGuesses-1), any(Absent{}))
	}
	return values
}

// reads returns the paths that t reads, those of the new object first.
func (s *steering) reads(t term, d draft) (paths []fieldref.Path) {
	var visit func(t term)
	visit = func(t term) {
		if path := s.place(t, d); path != nil {
			if !slices.ContainsFunc(paths, func(known fieldref.Path) bool { return slices.Equal(known, path) }) {
				paths = append(paths, path)
			}
		} else if t.expr != nil {
			for i := range t.expr.Args {
				visit(t.arg(i))
			}
		}
	}
	visit(t)
	slices.SortStableFunc(paths, func(a, b fieldref.Path) int { return a[0].Index - b[0].Index })
	return paths
}

// writtenTexts is textsFor, for a value that may be written in base64 and read as its bytes.
func (s *steering) writtenTexts(t term, n *shape.Node, now string, d draft) []string {
	if n.Format != "byte" {
		return s.textsFor(t, now, d)
	}
	decoded, _ := base64.StdEncoding.DecodeString(now)
	texts := s.textsFor(t, string(decoded), d)
	for i, text := range texts {
		texts[i] = base64.StdEncoding.EncodeToString([]byte(text))
	}
	return texts
}

// textsFor returns strings that t may treat otherwise than the one that a value has now.
func (s *steering) textsFor(t term, now string, d draft) []string {
	h := hintsOf(t.expr)
	usesPatterns := h.Mentions("matches") || h.Mentions("find") || h.Mentions("findAll")
	var matches, refused []string
	marks := slices.Clone(s.telling)
	for _, text := range h.texts {
		if usesPatterns && regexp.QuoteMeta(text) != text && s.pattern(text) != nil {
			matches = append(matches, s.pattern(text).Samples...)
			refused = append(refused, s.pattern(text).Refused(0)...)
			refused = append(refused, s.pattern(text).Refused(1)...)
		} else {
			marks = append(marks, text)
		}
	}
	for _, path := range s.reads(t, d) {
		if other, ok := d.at(path).(string); ok && other != now {
			marks = append(marks, other)
		}
	}
	if t.expr != nil { // a macro's variable may stand for a constant
		for _, name := range slices.Sorted(maps.Keys(t.scope)) {
			if !h.Mentions(name) || t.scope[name].path != nil {
				continue
			}
			if text, ok := s.eval(t.scope[name], d).Value().(string); ok && text != now {
				marks = append(marks, text)
			}
		}
	}
	stem := cmp.Or(now, plausibleWord)
	texts := slices.Concat([]string{plausibleWord, "other"}, marks, matches[:min(len(matches), 1)])
	for _, mark := range marks {
		texts = append(texts, stem+mark, mark+plausibleWord, mark+stem, stem+mark+plausibleWord, mark+"/"+plausibleWord, plausibleWord+"."+mark+"/"+plausibleWord)
		texts = append(texts, rule.Neighbours(mark)...)
	}
	texts = append(append(texts, stem+" x", stem+"!", stem+" ", strings.ToUpper(stem)), parsedTexts...)
	for _, mark := range marks[:min(len(marks), maxWays)] {
		if h.Mentions("url") {
			texts = append(texts, "https://"+mark, mark+"://example.com", "https://example.com"+mark, "https://example.com:"+mark)
		}
		for _, number := range h.numbers[:min(len(h.numbers), maxWays)] { // for a number that is cut out of a string
			texts = append(texts, fmt.Sprint(plausibleWord, mark, int64(number)), fmt.Sprint(plausibleWord, mark, int64(number)+1))
		}
	}
	for _, size := range h.sizes(maxLength) {
		long := strings.Repeat("a", size)
		texts = append(texts, strconv.Itoa(size), strconv.Itoa(size)+"%", long, stem+long[min(len(stem), size):])
		for _, mark := range marks[:min(len(marks), maxWays)] {
			texts = append(texts, long+mark+plausibleWord, stem+mark+long, stem+strings.Repeat(mark+"a", min(size, maxItems)))
		}
	}
	for _, text := range refused {
		texts = append(texts, text, stem+text)
	}
	return append(texts, matches...)
}
