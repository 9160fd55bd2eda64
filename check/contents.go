package check

import (
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/admitsim/admitsim/internal/apiserver/admission/foreign"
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

var renderedByAController = map[schema.GroupKind]bool{
	{Group: "argoproj.io", Kind: "Application"}:            true,
	{Group: "argoproj.io", Kind: "ApplicationSet"}:         true,
	{Group: "helm.cattle.io", Kind: "HelmChart"}:           true,
	{Group: "helm.crossplane.io", Kind: "Release"}:         true,
	{Group: "helm.m.crossplane.io", Kind: "Release"}:       true,
	{Group: "helm.toolkit.fluxcd.io", Kind: "HelmRelease"}: true,
}

// caveatsOnContents returns what the admission of an object does not say.
func caveatsOnContents(kind schema.GroupKind, name string) []pipeline.Caveat {
	switch {
	case foreign.IsPolicy(kind):
		return []pipeline.Caveat{{Cause: CauseNotEnforced, Name: name, Message: "this policy is not enforced on the other objects"}}
	case renderedByAController[kind]:
		return []pipeline.Caveat{{Cause: CauseNotRendered, Name: name, Message: "what this deploys is not rendered, and so not judged"}}
	}
	return nil
}
