package shape

import (
	"math"
	"regexp/syntax"

	apiservercel "k8s.io/apiserver/pkg/cel"
)

// CELName returns how a rule spells a field, if it can.
func CELName(name string) (string, bool) { return apiservercel.Escape(name) }

// Lengths returns bounds on the length of a string that n admits.
func (n Node) Lengths() (least, most float64) {
	least, most = n.Number("minLength", 0), n.Number("maxLength", math.Inf(1))
	re, err := syntax.Parse(n.Text("pattern"), syntax.Perl)
	if err != nil {
		return least, most
	}
	shortest, longest := MatchLengths(re)
	if re.Op == syntax.OpConcat && re.Sub[0].Op == syntax.OpBeginText && re.Sub[len(re.Sub)-1].Op == syntax.OpEndText {
		most = min(most, longest)
	}
	return max(least, shortest), most
}

// MatchLengths returns bounds on the length of a match, in characters.
func MatchLengths(re *syntax.Regexp) (least, most float64) {
	switch re.Op {
	case syntax.OpLiteral:
		return float64(len(re.Rune)), float64(len(re.Rune))
	case syntax.OpCharClass, syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return 1, 1
	case syntax.OpConcat, syntax.OpCapture:
		for _, sub := range re.Sub {
			low, high := MatchLengths(sub)
			least, most = least+low, most+high
		}
	case syntax.OpAlternate:
		least = math.Inf(1)
		for _, sub := range re.Sub {
			low, high := MatchLengths(sub)
			least, most = min(least, low), max(most, high)
		}
	case syntax.OpStar, syntax.OpPlus, syntax.OpQuest, syntax.OpRepeat:
		low, high := MatchLengths(re.Sub[0])
		if fewest, many := Repeats(re); high > 0 && many > 0 {
			return low * fewest, high * many
		}
	}
	return least, most
}

// Repeats returns how often a repetition matches its operand.
func Repeats(re *syntax.Regexp) (least, most float64) {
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
