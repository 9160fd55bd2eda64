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

// alwaysMeets reports whether every match of re passes an anchor.
func alwaysMeets(re *syntax.Regexp, isAnchor func(*syntax.Regexp) bool) bool {
	meets := func(sub *syntax.Regexp) bool { return alwaysMeets(sub, isAnchor) }
	switch re.Op {
	case syntax.OpConcat, syntax.OpCapture, syntax.OpPlus:
		return slices.ContainsFunc(re.Sub, meets)
	case syntax.OpRepeat:
		return re.Min > 0 && meets(re.Sub[0])
	case syntax.OpAlternate:
		return !slices.ContainsFunc(re.Sub, func(sub *syntax.Regexp) bool { return !meets(sub) })
	}
	return isAnchor(re)
}
