package example

// maxEffort bounds the work on one question. A value that is copied or checked counts for one,
// as does a unit of CEL's cost. Counting steps is not enough, since one step on a long list with
// a rule about pairs of items does the work of thousands.
const maxEffort = 200_000

// ask starts a question, and returns the function that ends it. One that comes up within
// another has its own bound.
func (f *Finder) ask() (end func()) {
	outer := f.effort
	f.effort = 0
	return func() { f.effort = outer }
}

func (f *Finder) isExhausted() bool {
	f.gaveUp = f.gaveUp || f.effort > f.mostEffort
	return f.effort > f.mostEffort
}

// effortOf counts the values in a value, and the items of each list as pairs if asked to.
func effortOf(value any, inPairs bool) int {
	effort := 1
	switch value := value.(type) {
	case map[string]any:
		for _, field := range value {
			effort += effortOf(field, inPairs)
		}
	case []any:
		for _, item := range value {
			effort += effortOf(item, inPairs)
		}
		if inPairs {
			effort += len(value) * len(value)
		}
	case string:
		effort += len(value) / 100
	}
	return effort
}
