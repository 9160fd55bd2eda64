package logic

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEquivalentFormulasAreEqual(t *testing.T) {
	l := New()
	a, b, c := l.Var("a"), l.Var("b"), l.Var("c")
	assert.Equal(t, False, l.And(a, l.Not(l.Var("a"))))
	assert.Equal(t, l.Not(l.And(a, b)), l.Or(l.Not(b), l.Not(a)))
	assert.Equal(t, l.And(c, l.Or(a, b)), l.Or(l.And(a, c), l.And(b, c)))
	assert.Equal(t, l.Same(a, b), l.And(l.Implies(a, b), l.Implies(b, a)))
	assert.NotEqual(t, l.Implies(a, b), l.Implies(b, a))
	assert.False(t, l.GaveUp())
}

func TestGivesUp(t *testing.T) {
	// Pairing variables that are far apart doubles the diagram with each pair.
	const pairs = 40
	l := New()
	for i := range 2 * pairs {
		l.Var(fmt.Sprint(i))
	}
	all := True
	for i := range pairs {
		all = l.And(all, l.Same(l.Var(fmt.Sprint(i)), l.Var(fmt.Sprint(i+pairs))))
	}
	assert.True(t, l.GaveUp())
}
