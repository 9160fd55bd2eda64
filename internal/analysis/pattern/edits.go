package pattern

import (
	"fmt"
	"regexp"
)

// token finds the parts of a pattern that give it its outline, and passes over the escapes and
// classes in which the same characters mean nothing. A parsed pattern would not do, since the
// parser merges alternatives.
var token = regexp.MustCompile(`(?s)\\Q.*?\\E|\\.|\[\^?\]?(?:\[:\w+:\]|\\.|[^\]])*\]|\(\?[a-zA-Z-]*:|\(\?P?<\w+>|[()|^$]`)

// Edits returns expr without each of its anchors, and without each of its alternatives.
func Edits(expr string) (edited []string) {
	cut := func(from, to int) { edited = append(edited, expr[:from]+expr[to:]) }
	// starts has, for each open group, where its alternatives start.
	starts := [][]int{{0}}
	closeGroup := func(end int) {
		group := starts[len(starts)-1]
		for i := 1; i < len(group); i++ {
			cut(group[i-1], group[i])
		}
		if len(group) > 1 {
			cut(group[len(group)-1]-len("|"), end)
		}
		starts = starts[:len(starts)-1]
	}
	for _, at := range token.FindAllStringIndex(expr, -1) {
		switch text := expr[at[0]:at[1]]; {
		case text == "^", text == "$", text == `\A`, text == `\z`:
			cut(at[0], at[1])
		case text == "|":
			starts[len(starts)-1] = append(starts[len(starts)-1], at[1])
		case text[0] == '(':
			starts = append(starts, []int{at[1]})
		case text == ")" && len(starts) > 1:
			closeGroup(at[0])
		}
	}
	closeGroup(len(expr))
	return edited
}

// Between returns strings that have a match of one pattern and not of the other.
func Between(a, b string) (texts []string) {
	for _, pair := range [][2]string{{a, b}, {b, a}} {
		if found, text := Includes(pair[0], pair[1]); found == NotIncluded {
			texts = append(texts, text)
		}
	}
	return texts
}

// Refused returns a shortest string with no match that has at least so many characters, if it finds
// one. It is not safe for concurrent use.
func (p *Pattern) Refused(least int) []string {
	const mostRepeats = 1000 // of package regexp
	if _, known := p.refused[least]; !known {
		p.refused[least] = nil
		if found, text := Includes(p.String(), fmt.Sprintf("(?s)^.{%d}", min(least, mostRepeats))); found == NotIncluded {
			p.refused[least] = []string{text}
		}
	}
	return p.refused[least]
}
