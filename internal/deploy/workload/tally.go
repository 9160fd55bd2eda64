package workload

import (
	"cmp"
	"context"
	"errors"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/internal/apiserver/kinds/intree"
	"github.com/admitsim/admitsim/internal/apiserver/live"
	"github.com/admitsim/admitsim/internal/trace"
)

// A Tally is what the objects of a namespace take of the limits whose usage its quotas do not state.
type Tally struct {
	ledger *intree.Ledger
	// unstored says that the Pods of workloads are counted, since the cluster holds none of them.
	unstored bool
}

// Tally counts a namespace. It returns nil if there is nothing to count.
func (c *Controllers) Tally(ctx context.Context, namespace string) (*Tally, error) {
	ledger, err := intree.CountUsage(c.Server.DB(), namespace)
	if ledger == nil || err != nil {
		return nil, err
	}
	tally := &Tally{ledger: ledger}
	if !c.Pods {
		return tally, nil
	}
	pods, err := live.List[*corev1.Pod](c.Server.DB(), live.TableOf(podResource).Prefix(namespace))
	if err != nil || slices.ContainsFunc(pods, func(pod *corev1.Pod) bool { return metav1.GetControllerOf(pod) != nil }) {
		return tally, err
	}
	tally.unstored = true
	stored, err := c.storedWorkloads(ctx, namespace)
	for _, each := range stored {
		err = cmp.Or(err, c.eachRunning(ctx, each, ledger.Add))
	}
	return tally, err
}

// Adopt gives the quotas the usage of a tally from a copy of the cluster, which holds was where this
// one holds is. Either may be nil.
func (c *Controllers) Adopt(ctx context.Context, tally *Tally, resource schema.GroupResource, was, is *unstructured.Unstructured) error {
	ledger := tally.ledger.CopyFor(c.Server.DB())
	release := func(resource schema.GroupResource, obj map[string]any) error {
		return ledger.Release(resource, obj, nil)
	}
	count := func(obj *unstructured.Unstructured, enter bookEntry) error {
		if obj == nil {
			return nil
		} else if err := enter(resource, obj.Object); err != nil || !tally.unstored {
			return err
		}
		return c.eachRunning(ctx, obj, enter)
	}
	return cmp.Or(count(was, release), count(is, ledger.Add), ledger.AddToStored())
}

// A bookEntry adds an object to a ledger, or takes it out.
type bookEntry func(schema.GroupResource, map[string]any) error

// longLived are the kinds whose Pods keep running.
var longLived = []schema.GroupVersionKind{
	{Group: "apps", Version: "v1", Kind: "Deployment"}, {Group: "apps", Version: "v1", Kind: "StatefulSet"},
	{Group: "apps", Version: "v1", Kind: "DaemonSet"}, {Group: "apps", Version: "v1", Kind: "ReplicaSet"},
	{Version: "v1", Kind: "ReplicationController"},
}

func (c *Controllers) storedWorkloads(ctx context.Context, namespace string) (found []*unstructured.Unstructured, _ error) {
	for _, kind := range longLived {
		resource, err := c.Server.Find(c.Server.Context(ctx, apiserver.Admin, &trace.Journal{}), kind)
		if err != nil {
			return nil, err
		}
		for _, entry := range c.Server.DB().List(resource.Storage.Table.Prefix(namespace)) {
			decoded, err := runtime.Decode(resource.Storage.Codec, entry.Data())
			if err != nil {
				return nil, err
			}
			found = append(found, &unstructured.Unstructured{Object: resource.View(decoded)})
			found[len(found)-1].SetGroupVersionKind(kind)
		}
	}
	return found, nil
}

// eachRunning enters the Pods and the claims that a stored object keeps running, and that the cluster does not hold.
func (c *Controllers) eachRunning(ctx context.Context, stored *unstructured.Unstructured, enter bookEntry) error {
	if owner := metav1.GetControllerOf(stored); !slices.Contains(longLived, stored.GroupVersionKind()) || owner != nil && owner.Kind == "Deployment" {
		return nil
	}
	ctx = intree.Against(ctx, nil)
	pod, errPod := c.firstPod(ctx, stored.Object)
	claims, err := c.claims(ctx, stored.Object, 0)
	if err := errors.Join(errPod, err); err != nil {
		return err
	}
	for range planOf(stored.Object, nil).Old {
		err = errors.Join(err, enter(podResource, pod.object()))
		for _, claim := range claims {
			err = errors.Join(err, enter(claimResource, claim.object()))
		}
	}
	return err
}
