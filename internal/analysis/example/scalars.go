package example

import (
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"k8s.io/kube-openapi/pkg/validation/strfmt"
	"k8s.io/utils/ptr"

	"github.com/admitsim/admitsim/internal/analysis/pattern"
	"github.com/admitsim/admitsim/internal/analysis/rule"
	"github.com/admitsim/admitsim/internal/shape"
)

// The largest examples that still count as small.
const (
	maxLength = 1 << 16
	maxItems  = 1025
)

// plainTexts are tried for any string; formattedTexts hold some for each format.
var (
	plainTexts     = []string{"a", "b", "", "A", "1", "a-b", "a.b", "/", "/a", "a/b", "a b", "a_b", "-", "*", "é", "aaaaaaaaaaaa"}
	formattedTexts = []string{
		"2020-01-01T00:00:00Z", "2030-01-01T00:00:00Z", "2020-01-01", "2030-01-01", "1s", "1h", "YQ==", "Yg==",
		"example.com", "https://example.com", "a@example.com", "b@example.com", "192.0.2.1", "192.0.2.2", "2001:db8::1",
		"2001:db8::2", "192.0.2.0/24", "2001:db8::/32", "00:00:5e:00:53:01", "00000000-0000-3000-8000-000000000000",
		"00000000-0000-4000-8000-000000000000", "00000000-0000-5000-8000-000000000000", "000000000000000000000000",
		"0000000000", "9780000000002", "4111111111111111", "000-00-0000", "#000000", "rgb(0,0,0)",
	}
)

// pattern returns nil for what does not compile.
func (f *Finder) pattern(expr string) *pattern.Pattern {
	if _, known := f.patterns[expr]; !known {
		f.patterns[expr] = pattern.Compile(expr)
	}
	return f.patterns[expr]
}

// fits reports whether a scalar meets the keywords of n, or another value its type.
func (f *Finder) fits(n *shape.Node, value any) bool {
	if len(n.Enum) > 0 && !slices.ContainsFunc(n.OpenAPI.Enum, func(member any) bool { return reflect.DeepEqual(member, value) }) {
		return false
	}
	if text, ok := value.(string); ok {
		return (n.Type == "string" || n.Type == "") && f.fitsText(n, text)
	}
	if number, ok := Number(value); ok {
		return (n.Type == "integer" || n.Type == "number" || n.Type == "") && ptr.Deref(n.Minimum, number) <= number && number <= ptr.Deref(n.Maximum, number)
	}
	return n.Type != "string"
}

func (f *Finder) fitsText(n *shape.Node, text string) bool {
	length, own := int64(utf8.RuneCountInString(text)), f.pattern(n.Pattern)
	return !isUnwritten(text) && ptr.Deref(n.MinLength, 0) <= length && length <= ptr.Deref(n.MaxLength, length) && (own == nil || own.MatchString(text)) &&
		(n.Format == "" || !strfmt.Default.ContainsName(n.Format) || strfmt.Default.Validates(n.Format, text))
}

func isUnwritten(text string) bool { return strings.Contains(text, rule.Unwritten) }

func (f *Finder) texts(n *shape.Node, h Hints, count int) (texts []any) {
	own := f.pattern(n.Pattern)
	least, seen := ptr.Deref(n.MinLength, 0), map[string]bool{}
	offer := func(candidates ...string) {
		for _, text := range candidates {
			if len(texts) < count && !seen[text] && f.fitsText(n, text) {
				texts, seen[text] = append(texts, text), true
			}
		}
	}
	ofLength := func(length int) {
		offer(strings.Repeat("a", length), strings.Repeat("b", length))
		if own != nil {
			match := own.OfLength(length)
			offer(match, match+strings.Repeat("a", max(length-len(match), 0)))
		}
	}

	if f.plausible && len(h.words) > 0 { // more would crowd out the hints
		offer(f.plausibleTexts(n, 1)...)
	} else if f.plausible {
		offer(f.plausibleTexts(n, count)...)
	}
	offer(plainTexts[0])
	offer(h.texts...)
	for _, length := range h.sizes(maxLength) {
		ofLength(length)
	}
	offer(plainTexts...)
	if strfmt.Default.ContainsName(n.Format) || len(h.words) > 0 {
		offer(formattedTexts...)
	}
	ofLength(int(min(least, maxLength)))
	for _, text := range h.texts {
		offer(text+"a", "a"+text)
	}
	for _, expr := range append([]string{n.Pattern}, h.patterns...) {
		if p := f.pattern(expr); p != nil {
			offer(p.Samples...)
		}
	}
	for i := 0; i < count && count != all && len(texts) < count; i++ {
		offer(strings.Repeat("a", int(min(max(least, 1), maxLength))) + strconv.Itoa(i))
	}
	return texts
}

func numbers(n *shape.Node, h Hints, count int) (values []any) {
	least, most := ptr.Deref(n.Minimum, math.Inf(-1)), ptr.Deref(n.Maximum, math.Inf(1))
	step, whole := ptr.Deref(n.MultipleOf, 0), n.Type != "number"
	offer := func(candidates ...float64) {
		for _, number := range candidates {
			if step > 0 {
				number = math.Ceil(number/step) * step
			}
			var value any = number
			if number == math.Trunc(number) && math.Abs(number) < 1<<62 {
				value = int64(number)
			} else if whole || math.IsInf(number, 0) {
				continue
			}
			excluded := number == least && n.ExclusiveMinimum || number == most && n.ExclusiveMaximum
			if len(values) < count && least <= number && number <= most && !excluded && !slices.Contains(values, value) {
				values = append(values, value)
			}
		}
	}
	offer(1)
	for _, number := range h.numbers {
		offer(number, math.Floor(number)+1, math.Ceil(number)-1, number+0.5, number-0.5)
	}
	offer(2, 0, -1, least, least+1, most, most-1, least/2+most/2, 1.5, 3, 1+step)
	for i := 0; i < count && count != all; i++ {
		offer(max(least, 1) + float64(i)*max(step, 1))
	}
	offer(1<<31, -1<<31-1, 1e39)
	return values
}
