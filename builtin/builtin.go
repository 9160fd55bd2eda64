// Package builtin adds to a pipeline what kube-apiserver has in k8s.io/kubernetes:
// Pods, Deployments and every other built-in kind with the server's own defaults
// and validation, the in-tree admission plugins, and RBAC.
//
//	p, err := pipeline.New(builtin.Kinds(), builtin.RBAC(), pipeline.Load(pipeline.Files("deploy")))
//
// It is a package of its own because of what it costs to build and to link.
//
// # Process-wide state
//
// Importing it registers Kubernetes' feature gates, at their defaults, and makes
// client-go read its own gates from them and not from KUBE_FEATURE_ variables. It
// fills k8s.io/kubernetes' legacy scheme and registers metrics. [Kinds] allows
// privileged containers, as envtest does, through a setting that can be made only
// once in a process.
//
// # Limits
//
// No workload controller, scheduler or kubelet runs. A request to connect to a Pod stops after
// admission, and there are no logs.
package builtin

import (
	"errors"
	"fmt"
	"slices"

	"k8s.io/kubernetes/pkg/capabilities"
	"k8s.io/utils/ptr"

	"github.com/admitsim/admitsim/internal/apiserver/kinds/intree"
	"github.com/admitsim/admitsim/internal/apiserver/settings"
	"github.com/admitsim/admitsim/internal/deploy/workload"
	"github.com/admitsim/admitsim/pipeline"
)

// An Option configures [Kinds].
type Option struct{ apply func(*options) }

type options struct {
	enable, disable []string
	workloadPods    bool
	privileged      *bool

	addresses, nodePorts string
	admission            *pipeline.Source
}

// EnablePlugins switches admission plugins on by their names in kube-apiserver,
// beside its default ones. As in envtest, ServiceAccount is not among those, unless a
// [pipeline.Snapshot] shows a cluster whose controllers run.
func EnablePlugins(names ...string) Option {
	names = slices.Clone(names)
	return Option{func(o *options) { o.enable = append(o.enable, names...) }}
}

// DisablePlugins switches admission plugins off by their names in kube-apiserver.
func DisablePlugins(names ...string) Option {
	names = slices.Clone(names)
	return Option{func(o *options) { o.disable = append(o.disable, names...) }}
}

// AllowPrivileged is kube-apiserver's --allow-privileged. Upstream keeps it for the whole
// process, so the first [Kinds] decides. The default is true, as in envtest.
func AllowPrivileged(allow bool) Option {
	return Option{func(o *options) { o.privileged = &allow }}
}

// WorkloadPods makes Admit also judge the Pod that an admitted Deployment,
// ReplicaSet, StatefulSet, DaemonSet, Job, CronJob or ReplicationController would
// make, as a dry run by its controller. If that Pod is refused, the Result is a
// denial with the Pod's error, and its violations point into the template. A Cluster
// stores the workload all the same, and does not do this for its clients.
func WorkloadPods() Option {
	return Option{func(o *options) { o.workloadPods = true }}
}

// Kinds serves every kind that kube-apiserver serves by default, with its default
// admission plugins. Each group is set up on first use. If it is given more than
// once, as in a variant, the options of the last one count.
func Kinds(opts ...Option) pipeline.Option {
	var o options
	for _, opt := range opts {
		if opt.apply != nil {
			opt.apply(&o)
		}
	}
	return pipeline.Option(settings.New(o.configure))
}

func (o options) configure(s *settings.Settings) error {
	capabilities.Initialize(capabilities.Capabilities{AllowPrivileged: ptr.Deref(o.privileged, true)})
	if o.privileged != nil && *o.privileged != capabilities.Get().AllowPrivileged {
		return fmt.Errorf("AllowPrivileged(%t) comes too late: this process has already decided otherwise", *o.privileged)
	}
	ranges, errRanges := o.serviceRanges()
	s.Catalog, s.Services, s.Objects = intree.Catalog(), ranges, slices.Concat(intree.NetworkObjects(ranges.Addresses), intree.Objects())
	config, errConfig := o.pluginConfig()
	enable := o.enable
	if s.Snapshot != nil && s.Snapshot.ShowsControllers() && !slices.Contains(o.disable, intree.ServiceAccountPlugin) {
		enable = append(slices.Clone(enable), intree.ServiceAccountPlugin)
	}
	plugins, names, err := intree.Plugins(enable, o.disable, config)
	if err := errors.Join(errRanges, errConfig, err); err != nil {
		return err
	}
	if s.DeleteNamespace = intree.DeleteNamespace; s.Authenticator == nil {
		s.Authenticator = intree.OwnTokens
	}
	s.Plugins, s.Assume, s.Pods = plugins, nil, nil
	if slices.Contains(names, intree.ServiceAccountPlugin) {
		s.Assume = intree.AssumeDefaultAccount
	}
	if o.workloadPods {
		s.Pods = workload.FirstPod
	}
	return nil
}

// RBAC authorizes requests by the loaded roles and the server's own, with
// impersonation, escalation prevention, the access reviews and authorizer in CEL.
// It implies [Kinds].
//
// Without it every user is allowed, and what would then mislead is an error: another
// user beside loaded roles, an access review, an expression that calls authorizer.
func RBAC() pipeline.Option {
	return pipeline.Option(settings.New(func(s *settings.Settings) error {
		s.RBAC, s.Roles = intree.RBAC{}, intree.Roles()
		if s.Catalog == intree.Catalog() {
			return nil
		}
		return options{}.configure(s)
	}))
}
