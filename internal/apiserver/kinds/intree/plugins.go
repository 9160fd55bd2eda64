package intree

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	nodev1 "k8s.io/api/node/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/apiserver/pkg/admission/initializer"
	"k8s.io/apiserver/pkg/admission/plugin/resourcequota"
	"k8s.io/apiserver/pkg/util/feature"
	"k8s.io/kubernetes/plugin/pkg/admission/admit"
	"k8s.io/kubernetes/plugin/pkg/admission/alwayspullimages"
	"k8s.io/kubernetes/plugin/pkg/admission/antiaffinity"
	"k8s.io/kubernetes/plugin/pkg/admission/certificates/approval"
	"k8s.io/kubernetes/plugin/pkg/admission/certificates/ctbattest"
	"k8s.io/kubernetes/plugin/pkg/admission/certificates/signing"
	"k8s.io/kubernetes/plugin/pkg/admission/certificates/subjectrestriction"
	"k8s.io/kubernetes/plugin/pkg/admission/defaulttolerationseconds"
	"k8s.io/kubernetes/plugin/pkg/admission/deny"
	"k8s.io/kubernetes/plugin/pkg/admission/extendedresourcetoleration"
	"k8s.io/kubernetes/plugin/pkg/admission/gc"
	"k8s.io/kubernetes/plugin/pkg/admission/limitranger"
	"k8s.io/kubernetes/plugin/pkg/admission/namespace/autoprovision"
	"k8s.io/kubernetes/plugin/pkg/admission/namespace/exists"
	"k8s.io/kubernetes/plugin/pkg/admission/network/defaultingressclass"
	"k8s.io/kubernetes/plugin/pkg/admission/network/denyserviceexternalips"
	"k8s.io/kubernetes/plugin/pkg/admission/nodedeclaredfeatures"
	"k8s.io/kubernetes/plugin/pkg/admission/noderestriction"
	"k8s.io/kubernetes/plugin/pkg/admission/nodetaint"
	"k8s.io/kubernetes/plugin/pkg/admission/podnodeselector"
	"k8s.io/kubernetes/plugin/pkg/admission/podresize"
	"k8s.io/kubernetes/plugin/pkg/admission/podtolerationrestriction"
	"k8s.io/kubernetes/plugin/pkg/admission/podtopologylabels"
	"k8s.io/kubernetes/plugin/pkg/admission/priority"
	"k8s.io/kubernetes/plugin/pkg/admission/runtimeclass"
	"k8s.io/kubernetes/plugin/pkg/admission/scheduling/podgroupprotection"
	"k8s.io/kubernetes/plugin/pkg/admission/security/podsecurity"
	"k8s.io/kubernetes/plugin/pkg/admission/serviceaccount"
	"k8s.io/kubernetes/plugin/pkg/admission/storage/persistentvolume/resize"
	"k8s.io/kubernetes/plugin/pkg/admission/storage/storageclass/setdefault"
	"k8s.io/kubernetes/plugin/pkg/admission/storage/storageobjectinuseprotection"

	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/internal/apiserver/admission/chain"
	"github.com/admitsim/admitsim/internal/apiserver/live"
	"github.com/admitsim/admitsim/internal/output/spelling"
	"github.com/admitsim/admitsim/internal/trace"
)

// Plugin is one of kube-apiserver's admission plugins.
type Plugin struct {
	Name string
	// On says whether it runs by default.
	On bool
	// build is nil for the policies and webhooks, which package chain runs itself.
	build func(*live.View) (admission.Interface, error)
}

const on, off = true, false

// AllPlugins is in the server's order. Upstream keeps that in the package of its
// flags, which would link in the whole server; a test in conformance compares the two.
var AllPlugins = []Plugin{
	upstream(admit.PluginName, off, admit.Register),
	upstream(autoprovision.PluginName, off, autoprovision.Register),
	{chain.NamespaceLifecycle, on, chain.NewLifecycle},
	upstream(exists.PluginName, off, exists.Register),
	upstream(antiaffinity.PluginName, off, antiaffinity.Register),
	{limitranger.PluginName, on, newLimitRanger},
	{serviceaccount.PluginName, off, newServiceAccounts}, // as in envtest
	upstream(noderestriction.PluginName, off, noderestriction.Register),
	upstream(nodetaint.PluginName, on, nodetaint.Register),
	upstream(alwayspullimages.PluginName, off, alwayspullimages.Register),
	upstream(podsecurity.PluginName, on, podsecurity.Register),
	upstream(podnodeselector.PluginName, off, podnodeselector.Register),
	upstream(priority.PluginName, on, priority.Register),
	upstream(defaulttolerationseconds.PluginName, on, defaulttolerationseconds.Register),
	upstream(podtolerationrestriction.PluginName, off, podtolerationrestriction.Register),
	upstream(extendedresourcetoleration.PluginName, off, extendedresourcetoleration.Register),
	upstream(setdefault.PluginName, on, setdefault.Register),
	upstream(storageobjectinuseprotection.PluginName, on, storageobjectinuseprotection.Register),
	upstream(podgroupprotection.PluginName, on, podgroupprotection.Register),
	upstream(gc.PluginName, off, gc.Register),
	upstream(resize.PluginName, on, resize.Register),
	upstream(runtimeclass.PluginName, on, runtimeclass.Register),
	upstream(approval.PluginName, on, approval.Register),
	upstream(signing.PluginName, on, signing.Register),
	upstream(ctbattest.PluginName, on, ctbattest.Register),
	upstream(subjectrestriction.PluginName, on, subjectrestriction.Register),
	upstream(defaultingressclass.PluginName, on, defaultingressclass.Register),
	upstream(denyserviceexternalips.PluginName, off, denyserviceexternalips.Register),
	upstream(podtopologylabels.PluginName, on, podtopologylabels.Register),
	upstream(nodedeclaredfeatures.PluginName, on, nodedeclaredfeatures.Register),
	upstream(podresize.PluginName, on, podresize.Register),
	{chain.MutatingPolicies, on, nil},
	{chain.MutatingWebhooks, on, nil},
	{chain.ValidatingPolicies, on, nil},
	{chain.ValidatingWebhooks, on, nil},
	{resourcequota.PluginName, on, newQuotas},
	upstream(deny.PluginName, off, deny.Register),
}

// NeedConfiguration are the plugins that do nothing without a configuration file.
var NeedConfiguration = []string{"EventRateLimit", "ImagePolicyWebhook"}

func upstream(name string, byDefault bool, register func(*admission.Plugins)) Plugin {
	return Plugin{name, byDefault, func(view *live.View) (admission.Interface, error) {
		registry := admission.NewPlugins()
		register(registry)
		return registry.InitPlugin(name, nil, initializer.New(view.Client, nil, view.Informers, apiserver.Authorizer,
			feature.DefaultFeatureGate, release(), nil, currentMapper{view: view}))
	}}
}

// chains lets pipelines with the same plugins share a pool of them.
var chains sync.Map

// Plugins returns the default chain with some plugins switched on and some off, and their names.
func Plugins(enable, disable []string) (*chain.Plugins, []string, error) {
	for _, name := range slices.Concat(enable, disable) {
		if err := checkPlugin(name, slices.Contains(enable, name), slices.Contains(disable, name)); err != nil {
			return nil, nil, err
		}
	}
	var (
		order  []string
		chosen []Plugin
	)
	for _, p := range AllPlugins {
		if p.Name == resourcequota.PluginName {
			order = append(order, chain.Functions)
		}
		if (p.On || slices.Contains(enable, p.Name)) && !slices.Contains(disable, p.Name) {
			order, chosen = append(order, p.Name), append(chosen, p)
		}
	}
	shared, _ := chains.LoadOrStore(strings.Join(order, ","), chain.NewPlugins(order, func(view *live.View) (map[string]admission.Interface, error) {
		return build(view, chosen)
	}))
	return shared.(*chain.Plugins), order, nil
}

// PluginNames returns the plugins that can be switched on, in the server's order.
func PluginNames() []string {
	names := make([]string, len(AllPlugins))
	for i, p := range AllPlugins {
		names[i] = p.Name
	}
	return names
}

func checkPlugin(name string, enabled, disabled bool) error {
	names := PluginNames()
	switch {
	case enabled && disabled:
		return fmt.Errorf("the admission plugin %s is both enabled and disabled", name)
	case slices.Contains(NeedConfiguration, name) && enabled:
		return trace.Unsupported("the admission plugin %s needs a configuration file; leave it off", name)
	case slices.Contains(names, name) || slices.Contains(NeedConfiguration, name):
		return nil
	}
	hint := ""
	if closest, ok := spelling.Closest(name, names); ok {
		hint = fmt.Sprintf("; did you mean %s?", closest)
	}
	return fmt.Errorf("there is no admission plugin %q%s", name, hint)
}

func build(view *live.View, chosen []Plugin) (map[string]admission.Interface, error) {
	// All that the plugins list. An informer that is not here would never sync.
	live.Inform[*corev1.LimitRange](view, tableOf("", "limitranges"))
	live.Inform[*corev1.Node](view, tableOf("", "nodes"))
	live.Inform[*corev1.PersistentVolume](view, tableOf("", "persistentvolumes"))
	live.Inform[*corev1.PersistentVolumeClaim](view, tableOf("", "persistentvolumeclaims"))
	live.Inform[*corev1.Pod](view, tableOf("", "pods"))
	live.Inform[*corev1.ServiceAccount](view, tableOf("", "serviceaccounts"))
	live.Inform[*networkingv1.IngressClass](view, tableOf(networkingv1.GroupName, "ingressclasses"))
	live.Inform[*nodev1.RuntimeClass](view, tableOf(nodev1.GroupName, "runtimeclasses"))
	live.Inform[*schedulingv1.PriorityClass](view, tableOf(schedulingv1.GroupName, "priorityclasses"))
	live.Inform[*storagev1.CSIDriver](view, tableOf(storagev1.GroupName, "csidrivers"))
	live.Inform[*storagev1.StorageClass](view, tableOf(storagev1.GroupName, "storageclasses"))

	plugins := map[string]admission.Interface{}
	for _, p := range chosen {
		if p.build == nil {
			continue
		}
		var err error
		if plugins[p.Name], err = p.build(view); err != nil {
			return nil, err
		}
	}
	return plugins, nil
}
