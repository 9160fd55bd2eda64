package intree

import (
	"fmt"
	"io"
	"slices"
	"sync"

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
	"github.com/admitsim/admitsim/internal/upstream"
)

// stock holds the plugins that run as upstream makes them.
var stock = sync.OnceValue(func() *admission.Plugins {
	registry := admission.NewPlugins()
	for _, register := range []func(*admission.Plugins){
		admit.Register, alwayspullimages.Register, antiaffinity.Register, approval.Register, autoprovision.Register,
		ctbattest.Register, defaultingressclass.Register, defaulttolerationseconds.Register, deny.Register, denyserviceexternalips.Register,
		exists.Register, extendedresourcetoleration.Register, gc.Register, nodedeclaredfeatures.Register, noderestriction.Register,
		nodetaint.Register, podgroupprotection.Register, podnodeselector.Register, podresize.Register, podsecurity.Register,
		podtolerationrestriction.Register, podtopologylabels.Register, priority.Register, resize.Register, runtimeclass.Register,
		setdefault.Register, signing.Register, storageobjectinuseprotection.Register, subjectrestriction.Register,
	} {
		register(registry)
	}
	return registry
})

// adapted holds the plugins that would otherwise sleep, cache or start workers. The
// policies and webhooks have no constructor, since package chain runs them itself.
var adapted = map[string]func(*live.View) (admission.Interface, error){
	chain.NamespaceLifecycle:  chain.NewLifecycle,
	limitranger.PluginName:    newLimitRanger,
	serviceaccount.PluginName: newServiceAccounts,
	resourcequota.PluginName:  newQuotas,
	chain.MutatingPolicies:    nil,
	chain.MutatingWebhooks:    nil,
	chain.ValidatingPolicies:  nil,
	chain.ValidatingWebhooks:  nil,
}

// chains lets pipelines with the same plugins share a pool of them.
var chains sync.Map

// Plugins returns the default chain with some plugins switched on and some off, and their names.
func Plugins(enable, disable []string, config PluginConfig) (*chain.Plugins, []string, error) {
	for _, name := range slices.Concat(enable, disable) {
		if err := checkPlugin(name, slices.Contains(enable, name), slices.Contains(disable, name)); err != nil {
			return nil, nil, err
		}
	}
	var order []string
	for _, p := range upstream.Current().Plugins() {
		if p.Name == resourcequota.PluginName {
			order = append(order, chain.Functions)
		}
		byDefault := p.On && p.Name != serviceaccount.PluginName // as in envtest
		if (byDefault || slices.Contains(enable, p.Name)) && !slices.Contains(disable, p.Name) {
			order = append(order, p.Name)
		}
	}
	shared, _ := chains.LoadOrStore(fmt.Sprintf("%q %q", order, config), chain.NewPlugins(order, func(view *live.View) (map[string]admission.Interface, error) {
		return build(view, order, config)
	}))
	return shared.(*chain.Plugins), order, nil
}

func checkPlugin(name string, enabled, disabled bool) error {
	names := upstream.PluginNames()
	switch {
	case enabled && disabled:
		return fmt.Errorf("the admission plugin %s is both enabled and disabled", name)
	case slices.Contains(upstream.PluginsNeedingFiles, name) && enabled:
		return trace.Unsupported("the admission plugin %s needs a configuration file, and its part of that is not simulated; leave it off", name)
	case slices.Contains(names, name) && !slices.ContainsFunc(upstream.Current().Plugins(), func(p upstream.Plugin) bool { return p.Name == name }):
		return fmt.Errorf("there is no admission plugin %q in Kubernetes %s", name, upstream.Current())
	case slices.Contains(names, name) || slices.Contains(upstream.PluginsNeedingFiles, name):
		return nil
	}
	hint := ""
	if closest, ok := spelling.Closest(name, names); ok {
		hint = fmt.Sprintf("; did you mean %s?", closest)
	}
	return fmt.Errorf("there is no admission plugin %q%s", name, hint)
}

func build(view *live.View, order []string, config PluginConfig) (map[string]admission.Interface, error) {
	for _, kind := range upstream.PluginInformers {
		example, table := informed(kind)
		live.Inform(view, example, table)
	}
	plugins := map[string]admission.Interface{}
	for _, name := range order {
		var err error
		switch construct, isAdapted := adapted[name]; {
		case config[name] != "":
			plugins[name], err = configurable[name](view, []byte(config[name]))
		case construct != nil:
			plugins[name], err = construct(view)
		case !isAdapted && name != chain.Functions:
			plugins[name], err = newStock(view, name, nil)
		}
		if err != nil {
			return nil, err
		}
	}
	if plugin, on := plugins[runtimeclass.PluginName].(*runtimeclass.RuntimeClass); on {
		plugins[runtimeclass.PluginName] = orderedRuntimeClass{plugin}
	}
	return plugins, nil
}

func newStock(view *live.View, name string, config io.Reader) (admission.Interface, error) {
	return stock().InitPlugin(name, config, initializer.New(live.Client(view), nil, live.Informers(view), apiserver.Authorizer,
		feature.DefaultFeatureGate, upstream.EffectiveVersion(), nil, currentMapper{view: view}))
}
