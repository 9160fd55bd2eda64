// Package pattern works out which strings a regular expression takes.
package pattern

import (
	"math/rand/v2"
	"regexp"
	"regexp/syntax"
	"strings"
)

const samplesPerPattern = 80

// A Pattern is a regular expression, and strings that it is likely to match.
type Pattern struct {
	*regexp.Regexp
	Samples []string
	tree    *syntax.Regexp
	refused map[int][]string
}

// Compile returns nil for what does not compile.
func Compile(expr string) *Pattern {
	compiled, err := regexp.Compile(expr)
	if err != nil {
		return nil
	}
	tree, _ := syntax.Parse(expr, syntax.Perl) // it compiled
	p := &Pattern{Regexp: compiled, tree: tree, refused: map[int][]string{}}
	p.Samples = append(p.Samples, p.OfLength(0))
	random := rand.New(rand.NewPCG(1, 1))
	for i := range samplesPerPattern {
		s := speller{random: random, spare: i / 4}
		s.spell(tree)
		p.Samples = append(p.Samples, s.String())
	}
	return p
}

// OfLength returns a match that is as near to the length as repeating can make it.
func (p *Pattern) OfLength(length int) string {
	least, _ := matchLengths(p.tree)
	s := speller{spare: length - int(least)}
	s.spell(p.tree)
	return s.String()
}

// A speller writes one match. With no source of randomness it takes the plainest way.
type speller struct {
	strings.Builder
	random *rand.Rand
	// spare is how many characters optional parts may still add.
	spare int
}

func (s *speller) spell(re *syntax.Regexp) {
	switch re.Op {
	case syntax.OpLiteral:
		s.WriteString(string(re.Rune))
	case syntax.OpCharClass:
		s.pick(re.Rune)
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		s.pick([]rune{' ', '~'})
	case syntax.OpConcat, syntax.OpCapture:
		for _, sub := range re.Sub {
			s.spell(sub)
		}
	case syntax.OpAlternate:
		if s.random == nil {
			s.spell(re.Sub[0])
		} else {
			s.spell(re.Sub[s.random.IntN(len(re.Sub))])
		}
	case syntax.OpStar, syntax.OpPlus, syntax.OpQuest, syntax.OpRepeat:
		least, most := repeats(re)
		each, _ := matchLengths(re.Sub[0])
		cost := max(int(each), 1)
		for i := 0.0; i < most; i++ {
			if i >= least {
				if s.spare < cost || s.random != nil && s.random.IntN(3) == 0 {
					return
				}
				s.spare -= int(each)
			}
			before := s.Len()
			if s.spell(re.Sub[0]); s.Len() == before {
				return
			}
		}
	}
}

// pick writes a character of a class, given as pairs of first and last.
func (s *speller) pick(ranges []rune) {
	if len(ranges) == 0 {
		return
	}
	if s.random != nil {
		i := 2 * s.random.IntN(len(ranges)/2)
		first, last := ranges[i], ranges[i+1]
		if first < '~' && last > ' ' {
			first, last = max(first, ' '), min(last, '~')
		}
		s.WriteRune(first + s.random.Int32N(last-first+1))
		return
	}
	s.WriteRune(plainest(ranges))
}
