package secret

import (
	"slices"
	"strings"
)

const (
	// shortest keeps a value such as "1" from blotting out every message.
	shortest = 3
	// shortestPart is how much of a longer value counts as a copy: a line of a key, or what
	// is left of it in a message that was cut short. Any such part holds a whole block.
	shortestPart = 2 * block
	block        = 12
)

// A finder looks for many spellings in one pass over a text. It knows a short one by its
// first bytes, and a long one by each of its blocks.
type finder struct{ short, long map[string][]piece }

type piece struct {
	spelling string
	offset   int
}

func newFinder(spellings []string) *finder {
	f := &finder{map[string][]piece{}, map[string][]piece{}}
	for _, s := range spellings {
		if len(s) >= shortest && len(s) < shortestPart {
			f.short[s[:shortest]] = append(f.short[s[:shortest]], piece{s, 0})
			continue
		}
		seen := map[string]bool{}
		for at := 0; at+block <= len(s); at += block {
			if key := s[at : at+block]; !seen[key] {
				seen[key], f.long[key] = true, append(f.long[key], piece{s, at})
			}
		}
	}
	return f
}

// find returns the parts of text that are to be hidden, by their starts. They may overlap.
func (f *finder) find(text string) []span {
	var found []span
	for _, v := range views(text) {
		covered := 0
		for at := range len(v.text) - shortest + 1 {
			for _, p := range f.short[v.text[at:at+shortest]] {
				if strings.HasPrefix(v.text[at:], p.spelling) {
					found = append(found, v.original(span{at, at + len(p.spelling)}))
				}
			}
			if at+block <= covered || at+block > len(v.text) {
				continue
			}
			for _, p := range f.long[v.text[at:at+block]] {
				if common := p.around(v.text, at); common.end-common.start >= shortestPart {
					found, covered = append(found, v.original(common)), max(covered, common.end)
				}
			}
		}
	}
	slices.SortFunc(found, func(a, b span) int { return a.start - b.start })
	return found
}

// around returns how far text and the spelling agree on both sides of the piece, which text has at an offset.
func (p piece) around(text string, at int) span {
	s, shift := span{at, at}, p.offset-at
	for s.start > 0 && s.start+shift > 0 && text[s.start-1] == p.spelling[s.start+shift-1] {
		s.start--
	}
	for s.end < len(text) && s.end+shift < len(p.spelling) && text[s.end] == p.spelling[s.end+shift] {
		s.end++
	}
	return s
}
