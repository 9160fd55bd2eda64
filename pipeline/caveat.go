package pipeline

import (
	"github.com/admitsim/admitsim/internal/trace"
	"github.com/admitsim/admitsim/internal/trace/explain"
)

// A Caveat is a reason why the cluster that a pipeline stands for could answer a request otherwise.
type Caveat struct {
	Cause Cause
	// Name is what the caveat is about. Each [Cause] says what that is.
	Name string
	// Message is for a person to read. Its wording may change.
	Message string
}

// A Cause is a sort of [Caveat].
type Cause string

// CauseDefault means that the request was denied under the default of a setting which clusters
// choose for themselves. Name is kube-apiserver's flag, such as --service-cluster-ip-range.
const CauseDefault = Cause(trace.CauseDefault)

// Caveats returns what the verdict could depend on and the pipeline was not told.
func (r *Result) Caveats() []Caveat {
	var caveats []Caveat
	for _, c := range explain.Of(r).Caveats() {
		caveats = append(caveats, Caveat{Cause(c.Cause), c.Name, c.Message})
	}
	return caveats
}
