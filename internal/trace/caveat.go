package trace

import (
	"fmt"
	"slices"
)

// Caveat is a reason why the user's cluster could answer a request otherwise.
type Caveat struct {
	Cause Cause
	// Name is the flag, the webhook or the resource.
	Name    string
	Message string
}

// Cause is a sort of caveat. Package pipeline documents the causes.
type Cause string

// The causes.
const (
	CauseDefault  Cause = "default"
	CauseUncalled Cause = "uncalled"
	CauseUnread   Cause = "unread"
)

// Uncalled is the caveat of a webhook that applies to a request and is passed over.
func Uncalled(what, name string) Caveat {
	return Caveat{CauseUncalled, name, fmt.Sprintf("the %s %s would run, and was not called", what, name)}
}

// DefaultSetting is the caveat of a denial that is due to the default value of a flag of kube-apiserver.
func DefaultSetting(flag, value string) Caveat {
	return Caveat{CauseDefault, flag, fmt.Sprintf("%s is only the default range; the cluster's %s may differ", value, flag)}
}

// Note records a caveat, once.
func (j *Journal) Note(caveat Caveat) {
	j.Edit(func(r *Record) {
		if !slices.Contains(r.Caveats, caveat) {
			r.Caveats = append(slices.Clip(r.Caveats), caveat)
		}
	})
}
