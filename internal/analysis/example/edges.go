package example

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	"github.com/admitsim/admitsim/internal/analysis/rule"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/shape"
)

// This file lists the values at which a schema, or code that reads what it admits, may change its
// mind. Constants are those of the rules that mention the value.

// Fits reports whether a scalar meets the keywords of n, or another value its type.
func (f *Finder) Fits(n *shape.Node, value any) bool {
	if _, isFraction := value.(float64); isFraction && (n.Type == "integer" || n.XIntOrString) {
		return false
	}
	return f.fits(n, value)
}

func hintsFrom(constants []any) Hints {
	h := HintsIn()
	for _, constant := range constants {
		if text, ok := constant.(string); ok {
			h.texts = append(h.texts, text)
		} else if number, ok := Number(constant); ok {
			h.numbers = append(h.numbers, number)
		}
	}
	return h
}

// Edges returns, for a scalar, the plainest value, the zero value, each member of its enum, each
// alternative of its pattern, its bounds, and what is next to the constants. For a value of any
// type, it returns one of each.
func (f *Finder) Edges(n *shape.Node, constants []any) (values []any) {
	h := hintsFrom(constants)
	switch {
	case len(n.Enum) > 0:
		return n.OpenAPI.Enum
	case isComposite(n):
		return nil
	case n.Type != "string" && n.Type != "integer" && n.Type != "number" && !n.XIntOrString:
		return f.samples(n, h, editsPerField)
	case n.Type != "string":
		values = numbers(n, h, all)
	}
	if n.Type == "string" || n.XIntOrString {
		texts := slices.Concat([]string{""}, f.alternatives(n, n.Pattern))
		for _, text := range h.texts {
			if regexp.QuoteMeta(text) != text {
				texts = append(texts, f.alternatives(n, text)...)
			}
			texts = append(append(texts, text, text+"a", "a"+text, strings.ToUpper(text)), rule.Neighbours(text)...)
			if runes := []rune(text); len(runes) > 1 {
				texts = append(texts, string(runes[1:]), string(runes[:len(runes)-1]))
			}
		}
		values = slices.Concat(values, f.texts(n, Hints{}, 2), f.fitting(n, texts))
	}
	return values
}

// alternatives returns a match for each choice in a pattern. One that is too short for n is
// lengthened, if the pattern lets some character of it repeat.
func (f *Finder) alternatives(n *shape.Node, expr string) []string {
	p := f.pattern(expr)
	if expr == "" || p == nil {
		return nil
	}
	matches := p.Alternatives()
	for i, match := range matches {
		missing := int(min(ptr.Deref(n.MinLength, 0), maxLength)) - sizeOf(match)
		for at, r := range match {
			if longer := match[:at] + strings.Repeat(string(r), max(missing, 0)) + match[at:]; p.MatchString(longer) {
				matches[i] = longer
				break
			}
		}
	}
	return matches
}

func (f *Finder) fitting(n *shape.Node, texts []string) []any {
	return slices.DeleteFunc(anys(texts), func(text any) bool { return !f.fits(n, text) })
}

// Assorted returns strings of many sorts that fit n, for code whose constants are not known. Some
// are like the given one, with a small change.
func (f *Finder) Assorted(n *shape.Node, like string) []any {
	if len(n.Enum) > 0 {
		return nil
	}
	texts := []string{strings.ToUpper(like), like + "\n", like + "é", like + ":latest", like + ":1.0", "1" + like}
	for _, mark := range strings.Split("- _ . / : , = @ *", " ") {
		texts = append(texts, like+mark, mark+like, like+mark+like)
	}
	texts = append(texts, like+" ", " "+like, like+" "+like, "true", "007", "90s", "1.5s", "0 * * * *")
	return f.fitting(n, slices.Concat(plainTexts, texts, parsedTexts, formattedTexts))
}

// maxSizeFromRule is the largest constant that is taken for a size.
const maxSizeFromRule = 1024

// Sizes returns the bounds of a string, a list or a map, and the sizes next to the constants.
func (f *Finder) Sizes(n *shape.Node, constants []any) []int {
	least, most := sizeBounds(n)
	sizes := append(hintsFrom(constants).sizes(maxSizeFromRule), least)
	if most < maxSize {
		sizes = append(sizes, most)
	}
	return slices.DeleteFunc(sizes, func(size int) bool { return size < least || size > most })
}

// Sized returns values of a size for path. They differ in what fills them, and any one will do.
func (b *Breaker) Sized(ctx context.Context, obj map[string]any, path fieldref.Path, size int) []any {
	n := b.root.At(path)
	if least, most := sizeBounds(n); size < least || size > most {
		return nil
	}
	now, _ := path.Get(obj)
	return slices.DeleteFunc(b.sized(ctx, n, n, now, size), func(value any) bool { return !b.fits(n, value) })
}

// Matches returns many strings that fit the pattern of n, or one among the constants. Among them
// are its alternatives with the most digits that it takes, which overflow what they are parsed into.
func (f *Finder) Matches(n *shape.Node, constants []any) []any {
	var texts []string
	for _, expr := range append([]string{n.Pattern}, hintsFrom(constants).texts...) {
		p := f.pattern(expr)
		if p == nil || regexp.QuoteMeta(expr) == expr {
			continue
		}
		for _, match := range p.Alternatives() {
			for count := maxDigits; count > 0 && firstDigits.MatchString(match); count-- {
				if large := firstDigits.ReplaceAllString(match, "${1}"+strings.Repeat("9", count)); p.MatchString(large) && f.fits(n, large) {
					texts = append(texts, large, strings.Repeat(large, 4), strings.Repeat(large, 30))
					break
				}
			}
		}
		texts = append(texts, p.Samples...)
	}
	return f.fitting(n, texts)
}

// maxDigits is one more than a 64-bit integer has.
const maxDigits = 20

var firstDigits = regexp.MustCompile(`^(\D*)\d+`)
