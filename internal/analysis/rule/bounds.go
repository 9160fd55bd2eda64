package rule

import (
	"math/big"
	"regexp"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"
)

// An order is a set of the ways in which a value may compare with a limit.
type order uint8

const (
	lower order = 1 << iota
	level
	higher
)

var orders = map[string]order{
	opLess: lower, opAtMost: lower | level, opEqual: level, opAtLeast: level | higher, opGreater: higher,
	"isLessThan": lower, "isGreaterThan": higher,
}

func (o order) mirrored() order { return o&level | o&lower<<2 | o&higher>>2 }

// A bound is a claim that compares something with a constant.
type bound struct {
	// of is what is compared, and unit is the constant's type. Types are not mixed, since CEL rounds then.
	of, unit string
	limit    *big.Rat
	allows   order
}

func (c claim) bound() (bound, bool) {
	allows, compares := orders[c.Op]
	if !compares || len(c.Args) != 2 {
		return bound{}, false
	}
	subject, limit := c.Args[0], c.Args[1]
	if subject.Op == "compareTo" && len(subject.Args) == 2 && limit.Value == int64(0) {
		subject, limit = subject.Args[0], subject.Args[1]
	}
	if unit, _ := limit.amount(); unit == "" {
		subject, limit, allows = limit, subject, allows.mirrored()
	}
	if !c.is {
		allows ^= lower | level | higher
	}
	unit, amount := limit.amount()
	return bound{subject.Source(), unit, amount, allows}, unit != "" && amount != nil
}

// isNarrowerThan compares two claims about the order of the same two values.
func (c claim) isNarrowerThan(other claim) bool {
	allowed := func(c claim) order {
		if !c.is {
			return orders[c.Op] ^ (lower | level | higher)
		}
		return orders[c.Op]
	}
	// Values that are equal need not have an order.
	operators := []string{opLess, opAtMost, opAtLeast, opGreater}
	if !slices.Contains(operators, c.Op) || !slices.Contains(operators, other.Op) {
		return false
	}
	switch a, b, x, y := c.Args[0].Source(), c.Args[1].Source(), other.Args[0].Source(), other.Args[1].Source(); {
	case a == x && b == y:
		return allowed(c)&^allowed(other) == 0
	case a == y && b == x:
		return allowed(c)&^allowed(other).mirrored() == 0
	}
	return false
}

var vastExponent = regexp.MustCompile(`[eE][-+]?\d{3}`)

// amount returns the type and the value of a constant that has an order, or "".
func (e *Expr) amount() (unit string, amount *big.Rat) {
	switch value := e.Value.(type) {
	case int64:
		return "int", big.NewRat(value, 1)
	case float64:
		return "double", new(big.Rat).SetFloat64(value)
	}
	if len(e.Args) != 1 {
		return "", nil
	}
	text, _ := e.Args[0].Value.(string)
	if duration, err := time.ParseDuration(text); err == nil && e.Op == "duration" {
		return e.Op, big.NewRat(int64(duration), 1)
	}
	if e.Op != "quantity" || vastExponent.MatchString(text) {
		return "", nil
	}
	if quantity, err := resource.ParseQuantity(text); err == nil {
		amount, _ = new(big.Rat).SetString(quantity.AsDec().String())
		return e.Op, amount
	}
	return "", nil
}

// isWithin reports whether all that b allows, other does.
func (b bound) isWithin(other bound) bool {
	// A value of any type can be unequal, so that says nothing of its order.
	if b.of != other.of || b.unit != other.unit || b.allows == lower|higher {
		return false
	}
	switch b.limit.Cmp(other.limit) {
	case -1:
		return b.allows&higher == 0 && other.allows&lower != 0
	case 1:
		return b.allows&lower == 0 && other.allows&higher != 0
	}
	return b.allows&^other.allows == 0
}
