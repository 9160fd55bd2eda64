package example

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/admitsim/admitsim/internal/shape"
)

const plausibleWord = "example"

// plausibleByName has strings for the fields whose names end in a word. In them, # is the
// number of the value, and ? is the same but for the first.
var plausibleByName = []struct{ endings, text string }{
	{"url uri endpoint issuer", "https://example?.com"},
	{"cidr cidrs subnet", "192.0.#.0/24"},
	{"ip ips address addresses", "192.0.2.#"},
	{"host hosts hostname hostnames domain domains group", "example?.com"},
	{"path", "/example?"},
	{"timeout duration interval period ttl", "#0s"},
	{"kind", "Example?"},
	{"", "example?"},
	{"", "Example?"},
	{"", "example?.com"},
	{"", "/example?"},
	{"", "example.com/name?"},
	{"", "https://example?.com"},
	{"", "#0s"},
	{"", "#"},
	{"", "192.0.2.#"},
	{"", "192.0.#.0/24"},
}

// plausibleTexts returns up to count strings that a person might write for n, and that fit it.
func (f *Finder) plausibleTexts(n *shape.Node, count int) (texts []string) {
	if count == all {
		count = 2
	}
	name := n.Name
	if n.IsElement() {
		name = n.Parent.Name
	}
	spell := func(text string, i int) string {
		if i == 1 {
			text = strings.ReplaceAll(text, "?", "")
		}
		return strings.ReplaceAll(strings.ReplaceAll(text, "?", "#"), "#", strconv.Itoa(i))
	}
	for _, p := range plausibleByName {
		isFor := p.endings == "" || slices.ContainsFunc(strings.Fields(p.endings), func(ending string) bool {
			return name == ending || len(name) > len(ending) && strings.EqualFold(name[len(name)-len(ending):], ending) && unicode.IsUpper(rune(name[len(name)-len(ending)]))
		})
		if isFor && f.fits(n, spell(p.text, 1)) {
			for i := range count {
				texts = append(texts, spell(p.text, i+1))
			}
			break
		}
	}
	return texts
}
