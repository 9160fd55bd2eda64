package property

import "github.com/admitsim/admitsim/pipeline"

type holds struct {
	label string
	test  func(*pipeline.Result) error
}

func (h holds) name() string { return h.label }

func (h holds) check(_ *search, x *exchange) []fault {
	if x.saved == nil {
		return nil
	}
	if err := h.test(x.result); err != nil {
		return []fault{{cause: "breaks " + h.label, message: err.Error(), problem: err.Error(), row: row{x.source, wantInvalid}}}
	}
	return nil
}
