package pipeline

import (
	"github.com/admitsim/admitsim/internal/trace"
	"github.com/admitsim/admitsim/internal/trace/explain"
)

// A Caveat is a reason why the cluster that a pipeline stands for could answer a request otherwise.
// It is left only where the options say to go on without a fact. Any other missing fact that could
// change the verdict is a [MissingError].
type Caveat struct {
	Cause Cause `json:"cause"`
	// Name is what the caveat is about. Each [Cause] says what that is.
	Name string `json:"name"`
	// Message is for a person to read. Its wording may change.
	Message string `json:"message"`
}

// A Cause is a sort of [Caveat].
type Cause string

// The causes.
const (
	// CauseDefault means that the request was denied under the default of a setting which clusters
	// choose for themselves. Name is kube-apiserver's flag, such as --service-cluster-ip-range.
	CauseDefault = Cause(trace.CauseDefault)
	// CauseUncalled means that a webhook would run in the cluster of a [Snapshot], and was not
	// called, as [SkipWebhooks] asks. Name is that of the webhook, or for conversion of the CRD.
	CauseUncalled = Cause(trace.CauseUncalled)
	// CauseUnread means that a [Snapshot] lacks something that the verdict could depend on; see
	// [SkipUnread]. Name is the resource as kubectl names it, or /metrics for the feature gates.
	CauseUnread = Cause(trace.CauseUnread)
)

// Caveats returns what the verdict could depend on and the pipeline was told to do without.
func (r *Result) Caveats() []Caveat {
	var caveats []Caveat
	for _, c := range explain.Of(r).Caveats() {
		caveats = append(caveats, Caveat{Cause(c.Accepted), c.Name, c.Text})
	}
	return caveats
}
