package pattern

import (
	"regexp/syntax"
	"slices"
)

// maxThreads bounds the search for a match of one length.
const maxThreads = 1 << 20

// A thread is a state of the automaton, and the way in which it was reached.
type thread struct {
	state uint32
	// from is the thread that read the last character, or -1.
	from int32
}

// Exactly returns a match with the given number of characters, if it finds one. It runs the
// pattern's automaton on all inputs at once, and reads one of the paths back.
func (p *Pattern) Exactly(length int) (string, bool) {
	program := programOf(p.String())
	var threads []thread
	added := make([]int, len(program.Inst)) // the last step in which each state was reached
	var add func(state uint32, from int32, step int)
	add = func(state uint32, from int32, step int) {
		if added[state] == step+1 {
			return
		}
		added[state] = step + 1
		switch inst := &program.Inst[state]; inst.Op {
		case syntax.InstAlt, syntax.InstAltMatch:
			add(inst.Out, from, step)
			add(inst.Arg, from, step)
		case syntax.InstCapture, syntax.InstNop, syntax.InstEmptyWidth:
			add(inst.Out, from, step)
		case syntax.InstFail:
		default:
			threads = append(threads, thread{state, from})
		}
	}
	add(uint32(program.Start), -1, 0)
	first := 0
	for step := 1; step <= length; step++ {
		if len(threads) > maxThreads {
			return "", false
		}
		end := len(threads)
		for i := first; i < end; i++ {
			if inst := &program.Inst[threads[i].state]; inst.Op != syntax.InstMatch {
				add(inst.Out, int32(i), step)
			}
		}
		first = end
	}
	for _, last := range threads[first:] {
		if program.Inst[last.state].Op != syntax.InstMatch {
			continue
		}
		var text []rune
		for i := last.from; i >= 0; i = threads[i].from {
			text = append(text, plainest(program.Inst[threads[i].state].Rune))
		}
		slices.Reverse(text)
		return string(text), p.MatchString(string(text)) // the search passes over anchors
	}
	return "", false
}

// plainest returns a character of a class, which is one character or pairs of first and last.
func plainest(class []rune) rune {
	for _, plain := range "a1A" {
		for i := 0; i+1 < len(class); i += 2 {
			if class[i] <= plain && plain <= class[i+1] {
				return plain
			}
		}
	}
	if len(class) == 0 {
		return 'a'
	}
	return class[0]
}
