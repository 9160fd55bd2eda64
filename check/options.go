package check

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/admitsim/admitsim/builtin"
	"github.com/admitsim/admitsim/internal/apiserver/settings"
	"github.com/admitsim/admitsim/pipeline"
)

// An Option configures a check. The zero Option does nothing.
type Option struct{ apply func(*options) }

type options struct {
	load, oldSources []pipeline.Source
	server           []pipeline.Option
	// settings are what server amounts to.
	settings settings.Settings

	via                                     Client
	releaseName, namespace, fieldValidation string
	skippedKinds                            []string
	vars                                    map[string]string
	// user is nil for the administrator.
	user *user

	pods, skipUnknownKinds, strictNamespaces, trace, saved bool
	names                                                  map[string]string
}

type user struct {
	name   string
	groups []string
}

// Load puts objects in the cluster without judging them, as [pipeline.Load] does. An input
// replaces its namesake among them.
func Load(srcs ...pipeline.Source) Option {
	srcs = slices.Clone(srcs)
	return Option{func(o *options) { o.load = append(o.load, srcs...) }}
}

// Old gives the objects that are deployed, as an export from the cluster or as the last
// manifests. An input with the group, kind, namespace and name of one is an update of it.
func Old(srcs ...pipeline.Source) Option {
	srcs = slices.Clone(srcs)
	return Option{func(o *options) { o.oldSources = append(o.oldSources, srcs...) }}
}

// Server configures the API server: its plugins with [builtin.Kinds], who serves its webhooks,
// a [pipeline.Snapshot], whose objects are the old ones where [Old] has none, and so on. A webhook that only the inputs configure is passed over, with a note, unless an
// option here names it or may serve any webhook. Give objects to [Load], and not to [pipeline.Load].
func Server(opts ...pipeline.Option) Option {
	opts = slices.Clone(opts)
	return Option{func(o *options) { o.server = append(o.server, opts...) }}
}

// Namespace is that of the objects which name none, those of [Load] and [Old] included.
// The default is default.
func Namespace(name string) Option { return Option{func(o *options) { o.namespace = name }} }

// AsUser sends the requests as a user, who needs a role, and not as an administrator.
func AsUser(name string, groups ...string) Option {
	as := &user{name, slices.Clone(groups)}
	return Option{func(o *options) { o.user = as }}
}

// FieldValidation says what the server does about an unknown field: Ignore, Warn or Strict.
// The default is Strict, as in kubectl, and with [Via] it is the client's.
func FieldValidation(directive string) Option {
	return Option{func(o *options) { o.fieldValidation = directive }}
}

// SkipUnknownKinds makes an object whose CRD is missing [Skipped], and not [Unjudged].
func SkipUnknownKinds() Option { return Option{func(o *options) { o.skipUnknownKinds = true }} }

// StrictNamespaces denies an object whose namespace is neither loaded nor among the inputs.
// By default such a namespace is taken to exist, with no labels.
func StrictNamespaces() Option { return Option{func(o *options) { o.strictNamespaces = true }} }

// Pods also judges what the controller of an admitted workload would create: its Pods, and a
// StatefulSet's claims. Every replica is charged to the quotas, and a rollout needs room for its
// surge. A refusal is a denial of the workload. [builtin.WorkloadPods] among the options of [Server] does the same.
func Pods() Option { return Option{func(o *options) { o.pods = true }} }

// WithTrace fills in the Trace and the TraceText of each [Result].
func WithTrace() Option { return Option{func(o *options) { o.trace = true }} }

// WithSaved fills in the Saved object of each admitted [Result].
func WithSaved() Option { return Option{func(o *options) { o.saved = true }} }

// OptionNames is for a tool with flags of its own. A message that points to an option, such
// as check.Old or pipeline.WithWebhook, has in its place what names maps it to. The server's
// own errors are worded by [pipeline.WithRemedy].
func OptionNames(names map[string]string) Option {
	names = maps.Clone(names)
	return Option{func(o *options) { o.names = names }}
}

// named returns what messages call an option.
func (o *options) named(option string) string { return cmp.Or(o.names[option], option) }

func newOptions(opts []Option) (options, error) {
	o := options{namespace: metav1.NamespaceDefault, server: []pipeline.Option{builtin.RBAC(), pipeline.AssumeControllers(true)}}
	for _, opt := range opts {
		if opt.apply != nil {
			opt.apply(&o)
		}
	}
	if err := settings.ApplyFirst(o.server, &o.settings); err != nil {
		return o, err
	}
	errs := []error{o.checkSkippedKinds(), o.checkVars(), settings.ApplyRest(o.server, &o.settings)}
	o.pods = o.pods || o.settings.Pods != nil
	switch {
	case o.via == "":
		o.fieldValidation = cmp.Or(o.fieldValidation, strict)
	case newClient(o.via) == nil:
		errs = append(errs, fmt.Errorf("%s: the client %q is none of %v", o.named("check.Via"), o.via, Clients()))
	}
	if parts := strings.Split(o.releaseName, "/"); o.releaseName != "" && (len(parts) > 2 || slices.Contains(parts, "")) {
		errs = append(errs, fmt.Errorf("%s takes NAME or NAMESPACE/NAME, and got %q", o.named("check.ReleaseName"), o.releaseName))
	} else if o.releaseName != "" && !slices.Contains([]Client{Helm, Helm3, Flux}, o.via) {
		errs = append(errs, fmt.Errorf("%s needs %s with Helm or Flux", o.named("check.ReleaseName"), o.named("check.Via")))
	}
	if problems := validation.IsDNS1123Label(o.namespace); len(problems) > 0 {
		errs = append(errs, fmt.Errorf("%s %q: %s", o.named("check.Namespace"), o.namespace, strings.Join(problems, "; ")))
	}
	return o, errors.Join(errs...)
}

// readsAccounts reports whether the ServiceAccount plugin is on.
func (o *options) readsAccounts() bool { return o.settings.Assume != nil }
