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
	load, old []pipeline.Source
	server    []pipeline.Option
	// settings are what server amounts to.
	settings settings.Settings

	namespace, fieldValidation string
	// as is empty for the administrator.
	as                             []pipeline.RequestOption
	skipUnknownKinds, trace, saved bool
	names                          map[string]string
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
	return Option{func(o *options) { o.old = append(o.old, srcs...) }}
}

// Server configures the API server: its plugins with [builtin.Kinds], who serves its webhooks,
// and so on. A webhook that only the inputs configure is passed over, with a note, unless an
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
	as := []pipeline.RequestOption{pipeline.AsUser(name, groups...)}
	return Option{func(o *options) { o.as = as }}
}

// FieldValidation says what the server does about an unknown field: Ignore, Warn or Strict.
// The default is Strict, as in kubectl.
func FieldValidation(directive string) Option {
	return Option{func(o *options) { o.fieldValidation = directive }}
}

// SkipUnknownKinds makes an object whose CRD is missing [Skipped], and not [Unjudged].
func SkipUnknownKinds() Option { return Option{func(o *options) { o.skipUnknownKinds = true }} }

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
	o := options{namespace: metav1.NamespaceDefault, server: []pipeline.Option{builtin.RBAC()}}
	for _, opt := range opts {
		if opt.apply != nil {
			opt.apply(&o)
		}
	}
	var errs []error
	for _, opt := range o.server {
		errs = append(errs, settings.Apply(settings.Option(opt), &o.settings))
	}
	if problems := validation.IsDNS1123Label(o.namespace); len(problems) > 0 {
		errs = append(errs, fmt.Errorf("%s %q: %s", o.named("check.Namespace"), o.namespace, strings.Join(problems, "; ")))
	}
	return o, errors.Join(errs...)
}

// strict reports whether an unknown field is refused.
func (o *options) strict() bool {
	return o.fieldValidation == "" || o.fieldValidation == metav1.FieldValidationStrict
}
