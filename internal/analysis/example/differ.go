package example

import (
	"slices"

	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"

	"github.com/admitsim/admitsim/internal/analysis/pattern"
	"github.com/admitsim/admitsim/internal/analysis/rule"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

// This file steers a rule and an edit of it to different results. It makes the edited part
// differ, and then each part above it pass the difference on.

// A fork is a part of a rule, and the same part after an edit somewhere in it.
type fork struct {
	own, edited term
	// at leads from here to the edit.
	at []int
}

func (f fork) below() fork { return fork{f.own.arg(f.at[0]), f.edited.arg(f.at[0]), f.at[1:]} }

// gate returns the condition that decides whether the edited operand of f counts, if there is
// one, and the value with which it does.
func (f fork) gate() (condition term, open, ok bool) {
	switch op := f.own.op(); {
	case len(f.at) == 0:
	case op == operators.LogicalAnd || op == operators.LogicalOr:
		return f.own.arg(1 - f.at[0]), op == operators.LogicalAnd, true
	case op == operators.Conditional && f.at[0] > 0:
		return f.own.arg(0), f.at[0] == 1, true
	}
	return term{}, false, false
}

// passesOn reports whether f differs whenever its edited operand does and its gate is open.
// Such a part is judged without compiling its edited form.
func (f fork) passesOn() bool {
	_, _, hasGate := f.gate()
	return hasGate || len(f.at) > 0 && slices.Contains([]string{operators.LogicalNot, operators.Add, operators.Subtract}, f.own.op())
}

// disagree reports whether a part has a value, and after the edit another one or none.
func (f *Finder) disagree(own, edited term, d draft) bool {
	value := f.eval(own, d)
	return !types.IsError(value) && value.Equal(f.eval(edited, d)) != types.True
}

func (s *steering) differs(f fork, d draft) bool {
	if path := s.place(f.own, d); path != nil && len(f.at) > 0 { // what is above may look at only a part of the value
		return !slices.Equal(path, s.place(f.edited, d)) && !types.IsError(s.eval(f.own, d))
	}
	if !f.passesOn() {
		return s.disagree(f.own, f.edited, d)
	}
	condition, open, hasGate := f.gate()
	if hasGate && (s.is(condition, !open, d) || types.IsError(s.eval(f.own, d))) {
		return false
	}
	return s.differs(f.below(), d)
}

// differ returns drafts in which the edit changes the value of f.
func (s *steering) differ(f fork, d draft) drafts {
	differs := func(d draft) bool { return s.differs(f, d) }
	return s.until(differs, d, func() drafts {
		return then(s.differBelow(f, d), func(d draft) drafts {
			return s.until(differs, d, func() drafts { return s.apart(f, d) })
		})
	})
}

// differBelow makes the operand of f differ that has the edit in it.
func (s *steering) differBelow(f fork, d draft) drafts {
	if len(f.at) == 0 {
		return just(d)
	}
	variables := f.own.expr.Variables()
	if variables == 0 || f.at[0] == 0 {
		return then(orElse(s.expose(f, d), just(d)), func(d draft) drafts { return s.differ(f.below(), d) })
	}
	over, part := f.own.arg(0), f.at[0]-1-variables
	among := func(members []member, d draft) drafts {
		return across(members, func(m member) drafts {
			return s.differ(fork{bind(f.own, m, part), bind(f.edited, m, part), f.at[1:]}, d)
		})
	}
	known := s.members(over, d)
	added := then(s.grow(over, s.keysFor(f.own, d), d), func(d draft) drafts { return among(s.membersBeside(known, over, d), d) })
	return either(s.briefly(atMost(maxWays, among(known, d))), added, just(d))
}

// expose sets the other operands of f so that the edited one decides.
func (s *steering) expose(f fork, d draft) drafts {
	if condition, open, ok := f.gate(); ok {
		return atMost(maxWays, s.truth(condition, open, d))
	}
	if len(f.at) == 0 || f.own.op() != operators.Conditional {
		return nothing
	}
	return s.oppose(f.own.arg(1), f.own.arg(2), d)
}

// oppose gives two conditions different values.
func (s *steering) oppose(a, b term, d draft) drafts {
	return across([]bool{false, true}, func(want bool) drafts {
		if !s.mayBe(a, want, d) || !s.mayBe(b, !want, d) {
			return nothing
		}
		return atMost(2*maxWays, s.both(a, want, b, !want, d))
	})
}

// mayBe is false for what is no condition, and for the other constant.
func (s *steering) mayBe(t term, want bool, d draft) bool {
	value := s.eval(t, d)
	if t.op() == rule.OpLiteral {
		return value == types.Bool(want)
	}
	return types.IsError(value) || value.Type() == types.BoolType
}

// apart returns edits that may make f itself differ.
func (s *steering) apart(f fork, d draft) drafts {
	if f.passesOn() {
		return either(s.expose(f, d), s.define(f.own, d))
	}
	return then(s.define(f.own, d), func(d draft) drafts {
		if _, isNumber := s.number(f.own, d); isNumber {
			return either(just(d), s.push(f.own, 1, d), s.push(f.own, -1, d), s.guess(f.own, d))
		}
		if f.edited.op() == rule.OpLiteral && s.mayBe(f.own, true, d) {
			return s.oppose(f.own, f.edited, d)
		}
		if opposites[f.own.op()] != "" {
			if _, isNumber := s.number(f.own.arg(0), d); isNumber {
				return either(just(d), orElse(s.atThreshold(f, d), s.oppose(f.own, f.edited, d)), s.guess(f.own, d))
			}
		}
		return either(just(d), s.tell(f, d), s.oppose(f.own, f.edited, d), s.guess(f.own, d))
	})
}

// atThreshold makes the two numbers that f compares equal, and then each of them just the greater.
// Whatever edit moves a comparison shows there.
func (s *steering) atThreshold(f fork, d draft) drafts {
	keeps := func(d draft) bool { return len(f.at) == 0 || s.differs(f.below(), d) }
	approach := func(op string, d draft) drafts {
		return atMost(2, s.approachWhile(keeps, f.own.arg(0), op, f.own.arg(1), d))
	}
	return then(approach(operators.Equals, d), func(d draft) drafts {
		return either(just(d), approach(operators.Greater, d), approach(operators.Less, d))
	})
}

// tell tries the strings that the edit is about wherever f reads one.
func (s *steering) tell(f fork, d draft) drafts {
	return later(func() drafts {
		return across(s.reads(f.own, d), func(path fieldref.Path) drafts {
			n := s.schemaAt(path)
			now, _ := d.own(path).(string)
			texts := anys(s.telling)
			for _, text := range s.telling {
				texts = append(texts, now+text, now+plausibleWord+text, text+now)
			}
			return s.each(d, path, slices.DeleteFunc(texts, func(text any) bool { return isComposite(n) || !s.fits(n, text) })...)
		})
	})
}

// tellingTexts returns strings that a rule is likely to treat otherwise once one of its strings is edited.
func tellingTexts(f fork) []string {
	function := ""
	for ; len(f.at) > 0; f = f.below() {
		function = f.own.op()
	}
	if f.own.op() != rule.OpLiteral {
		return nil
	}
	own, isText := f.own.expr.Value.(string)
	edited, _ := f.edited.expr.Value.(string)
	switch {
	case !isText:
		return nil
	case function == "matches" || function == "find" || function == "findAll":
		return pattern.Between(own, edited)
	}
	return slices.DeleteFunc([]string{own, edited}, isUnwritten)
}
