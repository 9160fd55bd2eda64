package deploy

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/admitsim/admitsim/builtin"
	"github.com/admitsim/admitsim/internal/apiserver/settings"
	"github.com/admitsim/admitsim/internal/deploy/client"
	"github.com/admitsim/admitsim/internal/deploy/object"
	"github.com/admitsim/admitsim/pipeline"
)

// An Option has the same underlying type as check.Option, so each converts to the other.
type Option struct{ apply func(*Options) }

// NewOption returns an option.
func NewOption(apply func(*Options)) Option { return Option{apply} }

// Naming is for a tool with flags of its own. A message that points to an option, such as
// check.Old or pipeline.WithWebhook, has in its place what names maps it to.
func Naming(names map[string]string) Option { return Option{func(o *Options) { o.names = names }} }

// LongWay takes none of this package's shortcuts. Tests hold them to it.
func LongWay() Option { return Option{func(o *Options) { o.longWay = true }} }

// Options are what the options of package check set, which documents them.
type Options struct {
	Loaded, Old []pipeline.Source
	Server      []pipeline.Option

	Via string
	client.Settings
	Vars         map[string]string
	SkippedKinds []string
	// User is nil for the administrator.
	User *User

	Pods, SkipUnknownKinds, StrictNamespaces bool
	Details

	Repository

	names   map[string]string
	longWay bool
	// witness is set if the user's own client sends the objects.
	witness *witness
	// settings are what Server amounts to, and program what Via names.
	settings settings.Settings
	program  client.Program
}

// A User sends the requests in place of the administrator.
type User struct {
	Name   string
	Groups []string
}

// Details say what an outcome has beside its verdict.
type Details struct{ Trace, Saved bool }

// named returns what messages call an option.
func (o *Options) named(option string) string { return cmp.Or(o.names[option], option) }

func newOptions(opts []Option) (Options, error) {
	o := Options{Server: []pipeline.Option{builtin.RBAC(), pipeline.AssumeControllers(true)}, Vars: map[string]string{}}
	o.Namespace = metav1.NamespaceDefault
	for _, opt := range opts {
		if opt.apply != nil {
			opt.apply(&o)
		}
	}
	if err := settings.ApplyFirst(o.Server, &o.settings); err != nil {
		return o, err
	}
	errVia := o.findProgram()
	errs := []error{o.checkSkippedKinds(), o.checkVars(), settings.ApplyRest(o.Server, &o.settings), errVia}
	o.Pods = o.Pods || o.settings.Pods != nil
	if parts := strings.Split(o.ReleaseName, "/"); o.ReleaseName != "" && (len(parts) > 2 || slices.Contains(parts, "")) {
		errs = append(errs, fmt.Errorf("%s takes NAME or NAMESPACE/NAME, and got %q", o.named("check.ReleaseName"), o.ReleaseName))
	} else if o.ReleaseName != "" && !o.program.HasReleases {
		errs = append(errs, fmt.Errorf("%s needs %s with Helm, Flux or Argo CD", o.named("check.ReleaseName"), o.named("check.Via")))
	}
	if problems := validation.IsDNS1123Label(o.Namespace); len(problems) > 0 {
		errs = append(errs, fmt.Errorf("%s %q: %s", o.named("check.Namespace"), o.Namespace, strings.Join(problems, "; ")))
	}
	return o, errors.Join(errs...)
}

func (o *Options) findProgram() error {
	if o.Via == "" {
		o.FieldValidation = cmp.Or(o.FieldValidation, metav1.FieldValidationStrict)
		return nil
	}
	var names []string
	for _, program := range client.Programs {
		if names = append(names, program.Name); program.Name == o.Via {
			o.program = program
			return nil
		}
	}
	return fmt.Errorf("%s: the client %q is none of %v", o.named("check.Via"), o.Via, names)
}

var varName = regexp.MustCompile(`^[_a-zA-Z]\w*$`)

func (o *Options) checkVars() error {
	if len(o.Vars) > 0 && o.program.Build == nil {
		return fmt.Errorf("%s needs %s with Flux", o.named("check.Var"), o.named("check.Via"))
	}
	for _, name := range slices.Sorted(maps.Keys(o.Vars)) {
		if !varName.MatchString(name) {
			return fmt.Errorf("%s: %q is no name that Flux takes; it has letters, digits and underscores", o.named("check.Var"), name)
		}
	}
	return nil
}

func (o *Options) checkSkippedKinds() error {
	for _, name := range o.SkippedKinds {
		if _, err := path.Match(name, ""); err != nil || name == "" {
			return fmt.Errorf("%s takes a kind, a group or a glob, and got %q", o.named("check.SkipKinds"), name)
		}
	}
	return nil
}

// skips reports whether an object is kept out of the cluster.
func (o *Options) skips(obj *object.Given) bool {
	return len(obj.Lacks) > 0 || o.skipsKind(obj)
}

// skipsKind reports whether SkippedKinds names an object's kind.
func (o *Options) skipsKind(obj *object.Given) bool {
	kind := obj.GVK
	for _, name := range o.SkippedKinds {
		for _, spelling := range []string{kind.Kind, kind.Group, kind.GroupKind().String(), kind.Group + "/" + kind.Kind, obj.APIVersion + "/" + kind.Kind} {
			if matches, _ := path.Match(strings.ToLower(name), strings.ToLower(spelling)); matches {
				return true
			}
		}
	}
	return false
}

// readsAccounts reports whether the ServiceAccount plugin is on.
func (o *Options) readsAccounts() bool { return o.settings.Assume != nil }
