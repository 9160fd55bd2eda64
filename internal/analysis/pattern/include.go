package pattern

import (
	"cmp"
	"fmt"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
)

// maxSteps bounds a comparison, since the sets of states can grow exponentially.
const maxSteps = 1 << 21

// An Inclusion is what is known of whether one pattern takes all that another does.
type Inclusion int

// The outcomes of [Includes].
const (
	// Unknown means that a pattern does not compile, or that the search gave up.
	Unknown Inclusion = iota
	Included
	NotIncluded
)

// Includes finds out whether every string with a match of narrow has one of wide. If not, it
// also returns a shortest string that shows it. It runs both automata on all inputs at once.
func Includes(wide, narrow string) (Inclusion, string) {
	c := comparison{wide: programOf(wide), narrow: programOf(narrow)}
	if c.wide == nil || c.narrow == nil {
		return Unknown, ""
	}
	alphabet, seen := alphabetOf(c.wide, c.narrow), map[string]bool{}
	for queue := []*reading{{last: -1}}; len(queue) > 0; queue = queue[1:] {
		now := queue[0]
		if end := c.read(now, -1); end.narrow.matched && !end.wide.matched {
			return NotIncluded, now.text
		}
		for _, r := range alphabet {
			next := c.read(now, r)
			if c.steps > maxSteps {
				return Unknown, ""
			}
			if next.wide.matched || next.narrow.isHopeless(c.narrow) {
				continue
			}
			if key := fmt.Sprint(next.wide, next.narrow, classOf(r)); !seen[key] {
				seen[key], queue = true, append(queue, next)
			}
		}
	}
	return Included, ""
}

func programOf(expr string) *syntax.Prog {
	tree, err := syntax.Parse(expr, syntax.Perl)
	if err != nil {
		return nil
	}
	program, _ := syntax.Compile(tree.Simplify()) // nil with an error
	return program
}

type comparison struct {
	wide, narrow *syntax.Prog
	steps        int
}

// A reading is where both automata are after a text.
type reading struct {
	wide, narrow states
	text         string
	// last is the text's last character, or -1.
	last rune
}

// states are those that the text so far leads to, unless it has a match already.
type states struct {
	at      []uint32
	matched bool
}

func (s states) isHopeless(program *syntax.Prog) bool {
	return !s.matched && len(s.at) == 0 && program.StartCond()&syntax.EmptyBeginText != 0
}

// read takes -1 for the end of the text.
func (c *comparison) read(now *reading, r rune) *reading {
	between := syntax.EmptyOpContext(now.last, r)
	return &reading{c.step(c.wide, now.wide, between, r), c.step(c.narrow, now.narrow, between, r), now.text + string(r), r}
}

func (c *comparison) step(program *syntax.Prog, now states, between syntax.EmptyOp, r rune) (next states) {
	c.steps++
	if now.matched {
		return now
	}
	visited := map[uint32]bool{}
	// A match may start anywhere.
	for open := append(slices.Clone(now.at), uint32(program.Start)); len(open) > 0; {
		state := open[len(open)-1]
		if open = open[:len(open)-1]; visited[state] {
			continue
		}
		visited[state] = true
		c.steps++
		switch inst := &program.Inst[state]; {
		case inst.Op == syntax.InstMatch:
			return states{matched: true}
		case inst.Op == syntax.InstAlt || inst.Op == syntax.InstAltMatch:
			open = append(open, inst.Out, inst.Arg)
		case inst.Op == syntax.InstCapture || inst.Op == syntax.InstNop || inst.Op == syntax.InstEmptyWidth && syntax.EmptyOp(inst.Arg)&^between == 0:
			open = append(open, inst.Out)
		case inst.MatchRune(r):
			next.at = append(next.at, inst.Out)
		}
	}
	slices.Sort(next.at)
	next.at = slices.Compact(next.at)
	return next
}

// classOf is the same for characters that no anchor tells apart.
func classOf(r rune) syntax.EmptyOp { return syntax.EmptyOpContext(r, ' ') }

// alphabetOf returns one of each sort of character that the programs tell apart, the plainest first.
func alphabetOf(programs ...*syntax.Prog) (alphabet []rune) {
	const plain = "a1A-!"
	candidates := []rune(plain + "\x00\n\v 0:[_`{\ue000")
	var readers []*syntax.Inst
	known := map[string]bool{}
	for _, program := range programs {
		for i := range program.Inst {
			inst := &program.Inst[i]
			if key := fmt.Sprint(inst.Rune, inst.Arg); len(inst.Rune) > 0 && !known[key] {
				known[key], readers = true, append(readers, inst)
			}
		}
	}
	for _, inst := range readers {
		for _, r := range inst.Rune {
			candidates = append(candidates, r, r+1)
			for other := unicode.SimpleFold(r); len(inst.Rune) == 1 && other != r; other = unicode.SimpleFold(other) {
				candidates = append(candidates, other, other+1)
			}
		}
	}
	oddness := func(r rune) int {
		if i := strings.IndexRune(plain, r); i >= 0 {
			return i
		} else if r > ' ' && r <= '~' {
			return len(plain)
		}
		return len(plain) + 1
	}
	slices.SortFunc(candidates, func(a, b rune) int { return cmp.Or(oddness(a)-oddness(b), cmp.Compare(a, b)) })
	clear(known)
	for _, r := range slices.Compact(candidates) {
		sort := []byte{byte(classOf(r))}
		for i, inst := range readers {
			if inst.MatchRune(r) {
				sort = fmt.Append(sort, i, ",")
			}
		}
		if r <= unicode.MaxRune && !utf16.IsSurrogate(r) && !known[string(sort)] {
			known[string(sort)], alphabet = true, append(alphabet, r)
		}
	}
	return alphabet
}
