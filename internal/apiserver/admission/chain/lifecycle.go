package chain

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/apiserver/pkg/admission/plugin/namespace/lifecycle"

	"github.com/admitsim/admitsim/internal/apiserver/live"
)

// NewLifecycle returns upstream's NamespaceLifecycle, without its sleep.
func NewLifecycle(view *live.View) (admission.Interface, error) {
	plugin, err := lifecycle.NewLifecycle(sets.New(metav1.NamespaceDefault, metav1.NamespaceSystem, metav1.NamespacePublic))
	if err != nil {
		return nil, err
	}
	plugin.SetExternalKubeInformerFactory(live.Informers(view))
	plugin.SetExternalKubeClientSet(live.Client(view))
	return wakefulLifecycle{plugin, view}, plugin.ValidateInitialization()
}

type wakefulLifecycle struct {
	admission.MutationInterface
	view *live.View
}

// Admit hides a create in a missing namespace behind another operation. For a
// create alone, the plugin gives its lister time to catch up before it looks the
// namespace up and refuses.
func (l wakefulLifecycle) Admit(ctx context.Context, a admission.Attributes, o admission.ObjectInterfaces) error {
	if a.GetOperation() == admission.Create && l.view.DB.Get(live.Namespaces.Key("", a.GetNamespace())) == nil {
		a = notCreate{a}
	}
	return l.MutationInterface.Admit(ctx, a, o)
}

type notCreate struct{ admission.Attributes }

func (notCreate) GetOperation() admission.Operation { return admission.Connect }
