package pattern

import (
	"math"
	"regexp/syntax"
)

// Lengths returns bounds on the length of a string that has a match of expr in it.
func Lengths(expr string) (least, most float64) {
	re, err := syntax.Parse(expr, syntax.Perl)
	if err != nil {
		return 0, math.Inf(1)
	}
	least, most = matchLengths(re)
	if anchored := re.Op == syntax.OpConcat && re.Sub[0].Op == syntax.OpBeginText && re.Sub[len(re.Sub)-1].Op == syntax.OpEndText; !anchored {
		most = math.Inf(1)
	}
	return least, most
}

// matchLengths returns bounds on the length of a match, in characters.
func matchLengths(re *syntax.Regexp) (least, most float64) {
	switch re.Op {
	case syntax.OpLiteral:
		return float64(len(re.Rune)), float64(len(re.Rune))
	case syntax.OpCharClass, syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return 1, 1
	case syntax.OpConcat, syntax.OpCapture:
		for _, sub := range re.Sub {
			low, high := matchLengths(sub)
			least, most = least+low, most+high
		}
	case syntax.OpAlternate:
		least = math.Inf(1)
		for _, sub := range re.Sub {
			low, high := matchLengths(sub)
			least, most = min(least, low), max(most, high)
		}
	case syntax.OpStar, syntax.OpPlus, syntax.OpQuest, syntax.OpRepeat:
		low, high := matchLengths(re.Sub[0])
		if fewest, many := repeats(re); high > 0 && many > 0 {
			return low * fewest, high * many
		}
	}
	return least, most
}

// repeats returns how often a repetition matches its operand.
func repeats(re *syntax.Regexp) (least, most float64) {
	switch {
	case re.Op == syntax.OpStar:
		return 0, math.Inf(1)
	case re.Op == syntax.OpPlus:
		return 1, math.Inf(1)
	case re.Op == syntax.OpQuest:
		return 0, 1
	case re.Max < 0:
		return float64(re.Min), math.Inf(1)
	}
	return float64(re.Min), float64(re.Max)
}
