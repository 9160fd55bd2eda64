package pattern

import (
	"regexp/syntax"
	"slices"
)

// IsUnanchored reports whether some way through the pattern has neither ^ nor $, or whether
// its anchors bind to different alternatives, as in ^a|b$.
func (p *Pattern) IsUnanchored() bool {
	start := func(re *syntax.Regexp) bool { return re.Op == syntax.OpBeginText || re.Op == syntax.OpBeginLine }
	end := func(re *syntax.Regexp) bool { return re.Op == syntax.OpEndText || re.Op == syntax.OpEndLine }
	return !alwaysMeets(p.tree, start) && !alwaysMeets(p.tree, end)
}

// TakesAll reports whether every string has a match in it, as for [a-z]* with no anchors. Some
// way through it then needs neither a character nor an anchor.
func (p *Pattern) TakesAll() bool {
	return !alwaysMeets(p.tree, func(re *syntax.Regexp) bool {
		return re.Op != syntax.OpEmptyMatch && re.Op != syntax.OpStar && re.Op != syntax.OpQuest
	})
}

// alwaysMeets reports whether every match of re passes a part that is sought.
func alwaysMeets(re *syntax.Regexp, isSought func(*syntax.Regexp) bool) bool {
	meets := func(sub *syntax.Regexp) bool { return alwaysMeets(sub, isSought) }
	switch re.Op {
	case syntax.OpConcat, syntax.OpCapture, syntax.OpPlus:
		return slices.ContainsFunc(re.Sub, meets)
	case syntax.OpRepeat:
		return re.Min > 0 && meets(re.Sub[0])
	case syntax.OpAlternate:
		return !slices.ContainsFunc(re.Sub, func(sub *syntax.Regexp) bool { return !meets(sub) })
	}
	return isSought(re)
}
