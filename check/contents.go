package check

import (
	"github.com/admitsim/admitsim/internal/deploy/object"
	"github.com/admitsim/admitsim/pipeline"
)

// The causes of a caveat on an admitted object whose contents are for another program than the
// server. The verdict is on the object alone. The caveat's Name is that of the object.
const (
	// CauseNotEnforced is for a policy of Kyverno or Gatekeeper, which the other inputs are not held to.
	CauseNotEnforced pipeline.Cause = "notEnforced"
	// CauseNotRendered is for an object that stands for others, such as a HelmRelease or an Application.
	CauseNotRendered pipeline.Cause = "notRendered"
)

// CauseOlder is for each object that is judged against a snapshot of a cluster which is older than any
// release that admitsim has. The caveat's Name is the cluster's release.
const CauseOlder pipeline.Cause = "older"

// caveatsOnContents returns what the admission of an object does not say.
func caveatsOnContents(o *object.Given) []pipeline.Caveat {
	switch {
	case o.IsForeignPolicy():
		return []pipeline.Caveat{{Cause: CauseNotEnforced, Name: o.Name, Message: "this policy is not enforced on the other objects"}}
	case o.StandsForOthers():
		return []pipeline.Caveat{{Cause: CauseNotRendered, Name: o.Name, Message: "what this deploys is not rendered, and so not judged"}}
	}
	return nil
}
