package pattern

import (
	"regexp/syntax"
	"slices"
	"strings"
)

// maxListedRange is the longest range of a class whose characters count as alternatives. The
// parser writes a|b|c as such a range.
const maxListedRange = 4

// Alternatives returns the plainest match, and then one for each other choice in the pattern: a
// branch, an optional or repeated part, and a range of a class.
func (p *Pattern) Alternatives() (matches []string) {
	for _, text := range ways(p.tree) {
		if p.MatchString(text) && !slices.Contains(matches, text) { // the spelling passes over anchors
			matches = append(matches, text)
		}
	}
	return matches
}

// ways returns the plainest match of re, and then those that depart from it in one choice.
func ways(re *syntax.Regexp) (texts []string) {
	switch re.Op {
	case syntax.OpLiteral:
		if re.Flags&syntax.FoldCase != 0 {
			return []string{strings.ToLower(string(re.Rune)), strings.ToUpper(string(re.Rune))}
		}
		return []string{string(re.Rune)}
	case syntax.OpCharClass:
		return members(re.Rune)
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return []string{"a"}
	case syntax.OpAlternate:
		for _, sub := range re.Sub {
			texts = append(texts, ways(sub)...)
		}
		return texts
	case syntax.OpConcat, syntax.OpCapture:
		texts = []string{""}
		for _, sub := range re.Sub {
			before, own := texts[0], ways(sub)
			for i := range texts {
				texts[i] += own[0]
			}
			for _, way := range own[1:] {
				texts = append(texts, before+way)
			}
		}
		return texts
	case syntax.OpStar, syntax.OpPlus, syntax.OpQuest, syntax.OpRepeat:
		least, most := repeats(re)
		own := ways(re.Sub[0])
		texts = []string{strings.Repeat(own[0], int(least))}
		for _, way := range own {
			texts = append(texts, way+strings.Repeat(own[0], max(int(least)-1, 0)))
		}
		if least > 0 && most > least {
			texts = append(texts, texts[0]+own[0])
		}
		return texts
	}
	return []string{""}
}

// members returns the plainest character of a class, and printable ones from its other ranges.
func members(class []rune) []string {
	plain := plainest(class)
	texts := []string{string(plain)}
	for i := 0; i+1 < len(class); i += 2 {
		first, last := class[i], class[i+1]
		switch {
		case last-first < maxListedRange:
			for r := first; r <= last; r++ {
				texts = append(texts, string(r))
			}
		case first <= plain && plain <= last, last < ' ':
		default:
			texts = append(texts, string(max(first, min(last, '~'))))
		}
	}
	return texts
}
