package object

import (
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/admitsim/admitsim/internal/apiserver/admission/foreign"
)

var renderedByAController = map[schema.GroupKind]bool{
	{Group: "argoproj.io", Kind: "Application"}:            true,
	{Group: "argoproj.io", Kind: "ApplicationSet"}:         true,
	{Group: "helm.cattle.io", Kind: "HelmChart"}:           true,
	{Group: "helm.crossplane.io", Kind: "Release"}:         true,
	{Group: "helm.m.crossplane.io", Kind: "Release"}:       true,
	{Group: "helm.toolkit.fluxcd.io", Kind: "HelmRelease"}: true,
}

// StandsForOthers reports whether a controller renders more objects from this one.
func (o *Given) StandsForOthers() bool { return renderedByAController[o.GVK.GroupKind()] }

// IsForeignPolicy reports whether the object is a policy that another program than the server enforces.
func (o *Given) IsForeignPolicy() bool { return foreign.IsPolicy(o.GVK.GroupKind()) }
