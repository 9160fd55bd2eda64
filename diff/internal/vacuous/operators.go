package vacuous

import "slices"

// apply calls a function, which has the name that CEL's parser gives it, on facts.
func apply(function string, args []fact) fact {
	switch function {
	case "!_":
		return not(args[0])
	case "_||_":
		return or(args[0], args[1])
	case "_&&_":
		return not(or(not(args[0]), not(args[1])))
	case "_?_:_":
		return choose(args[0], args[1], args[2])
	case "_==_":
		return equals(args[0], args[1])
	case "_!=_":
		return not(equals(args[0], args[1]))
	case "_<_":
		return less(args[0], args[1])
	case "_>_":
		return less(args[1], args[0])
	case "_<=_":
		return not(less(args[1], args[0]))
	case "_>=_":
		return not(less(args[0], args[1]))
	case "_+_":
		a, isInt := args[0].constant.(int64)
		if b, ok := args[1].constant.(int64); ok && isInt && a+b >= a == (b >= 0) {
			return fact{constant: a + b}
		}
	case "size":
		if len(args) == 1 && args[0].constant == (emptyList{}) {
			return fact{constant: int64(0)}
		}
	}
	return fact{}
}

func not(a fact) fact {
	if value, ok := a.constant.(bool); ok {
		return truth(!value)
	}
	return fact{boolean: a.boolean}
}

// or is true if either side is, even if the other is an error.
func or(a, b fact) fact {
	switch {
	case a.constant == true || b.constant == true:
		return truth(true)
	case a.constant == false && b.constant == false:
		return truth(false)
	}
	return fact{boolean: a.boolean && b.boolean}
}

func choose(condition, then, otherwise fact) fact {
	switch {
	case condition.constant == true:
		return then
	case condition.constant == false:
		return otherwise
	case condition.boolean && then.constant != nil && then.constant == otherwise.constant:
		return then
	}
	return fact{boolean: condition.boolean && then.boolean && otherwise.boolean}
}

func equals(a, b fact) fact {
	if a.constant != nil && b.constant != nil {
		return truth(a.constant == b.constant)
	}
	if a.constant != nil {
		a, b = b, a
	}
	if _, isText := b.constant.(string); !isText || a.after.Type() != "string" || a.after.Has("format") {
		return fact{boolean: a.boolean && b.boolean}
	}
	if a.before.Has("enum") && !slices.Contains(a.before.List("enum"), b.constant) && a.after["default"] != b.constant {
		return truth(false)
	}
	return fact{boolean: true}
}

func less(a, b fact) fact {
	x, isInt := a.constant.(int64)
	if y, ok := b.constant.(int64); ok && isInt {
		return truth(x < y)
	}
	return fact{}
}
