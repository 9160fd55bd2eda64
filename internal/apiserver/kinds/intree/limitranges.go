package intree

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/client-go/kubernetes"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/kubernetes/plugin/pkg/admission/limitranger"

	"github.com/admitsim/admitsim/internal/apiserver/live"
)

// newLimitRanger returns upstream's plugin, with a client that finds nothing. The
// plugin asks its client when its lister is empty, in case that lags, and keeps the
// answer for 30 seconds, by when it may be serving another cluster.
func newLimitRanger(view *live.View) (admission.Interface, error) {
	plugin, err := limitranger.NewLimitRanger(&limitranger.DefaultLimitRangerActions{})
	if err != nil {
		return nil, err
	}
	plugin.SetExternalKubeInformerFactory(view.Informers)
	plugin.SetExternalKubeClientSet(emptyClient{})
	return plugin, plugin.ValidateInitialization()
}

type (
	emptyClient struct{ kubernetes.Interface }
	emptyCore   struct{ corev1client.CoreV1Interface }
	emptyRanges struct {
		corev1client.LimitRangeInterface
	}
)

func (emptyClient) CoreV1() corev1client.CoreV1Interface              { return emptyCore{} }
func (emptyCore) LimitRanges(string) corev1client.LimitRangeInterface { return emptyRanges{} }

func (emptyRanges) List(context.Context, metav1.ListOptions) (*corev1.LimitRangeList, error) {
	return &corev1.LimitRangeList{}, nil
}
