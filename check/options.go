package check

import (
	"slices"

	"github.com/admitsim/admitsim/internal/deploy"
	"github.com/admitsim/admitsim/pipeline"
)

// An Option configures a check. The zero Option does nothing.
type Option deploy.Option

func option(apply func(*deploy.Options)) Option { return Option(deploy.NewOption(apply)) }

// Load puts objects in the cluster without judging them, as [pipeline.Load] does. An input
// replaces its namesake among them.
func Load(srcs ...pipeline.Source) Option {
	srcs = slices.Clone(srcs)
	return option(func(o *deploy.Options) { o.Loaded = append(o.Loaded, srcs...) })
}

// Old gives the objects that are deployed, as an export from the cluster or as the last
// manifests. An input with the group, kind, namespace and name of one is an update of it.
func Old(srcs ...pipeline.Source) Option {
	srcs = slices.Clone(srcs)
	return option(func(o *deploy.Options) { o.Old = append(o.Old, srcs...) })
}

// Server configures the API server: its plugins with [builtin.Kinds], who serves its webhooks,
// a [pipeline.Snapshot], whose objects are the old ones where [Old] has none, and so on. A webhook that only the inputs configure is passed over, with a note, unless an
// option here names it or may serve any webhook. Give objects to [Load], and not to [pipeline.Load].
func Server(opts ...pipeline.Option) Option {
	opts = slices.Clone(opts)
	return option(func(o *deploy.Options) { o.Server = append(o.Server, opts...) })
}

// Namespace is that of the objects which name none, those of [Load] and [Old] included.
// The default is default, but [Flux] has none, and refuses such an input.
func Namespace(name string) Option {
	return option(func(o *deploy.Options) { o.Namespace, o.HasNamespace = name, true })
}

// AsUser sends the requests as a user, who needs a role, and not as an administrator.
func AsUser(name string, groups ...string) Option {
	as := &deploy.User{Name: name, Groups: slices.Clone(groups)}
	return option(func(o *deploy.Options) { o.User = as })
}

// FieldValidation says what the server does about an unknown field: Ignore, Warn or Strict.
// The default is Strict, as in kubectl, and with [Via] it is the client's.
func FieldValidation(directive string) Option {
	return option(func(o *deploy.Options) { o.FieldValidation = directive })
}

// SkipUnknownKinds makes an object whose CRD is missing [Skipped], and not [Unjudged].
func SkipUnknownKinds() Option { return option(func(o *deploy.Options) { o.SkipUnknownKinds = true }) }

// StrictNamespaces denies an object whose namespace is neither loaded nor among the inputs.
// By default such a namespace is taken to exist, with no labels.
func StrictNamespaces() Option { return option(func(o *deploy.Options) { o.StrictNamespaces = true }) }

// Pods also judges what the controller of an admitted workload would create: its Pods, and a
// StatefulSet's claims. Every replica is charged to the quotas, and a rollout needs room for its
// surge. A refusal is a denial of the workload. [builtin.WorkloadPods] among the options of [Server] does the same.
func Pods() Option { return option(func(o *deploy.Options) { o.Pods = true }) }

// WithTrace fills in the Trace and the TraceText of each [Result].
func WithTrace() Option { return option(func(o *deploy.Options) { o.Trace = true }) }

// WithSaved fills in the Saved object of each admitted [Result].
func WithSaved() Option { return option(func(o *deploy.Options) { o.Saved = true }) }

// SkipKinds leaves out the objects of some kinds, wherever they are given. Such an input is
// [Skipped], and has no effect on the others. A name is a kind, a group, or both, as in Kind.group
// or group/Kind, and may be a glob such as *.fluxcd.io.
func SkipKinds(names ...string) Option {
	names = slices.Clone(names)
	return option(func(o *deploy.Options) { o.SkippedKinds = append(o.SkippedKinds, names...) })
}
