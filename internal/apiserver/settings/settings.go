// Package settings is what a pipeline.Option sets. It is apart from package
// pipeline so that the packages builtin and coverage can make options too.
package settings

import (
	"errors"
	"net/http"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/authentication/user"

	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/internal/apiserver/controllers"
	"github.com/admitsim/admitsim/internal/apiserver/live"
	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/trace/explain"
)

// Settings describe a pipeline. A variant starts from a shallow copy, so an option
// replaces a slice or a map and never adds to it in place.
type Settings struct {
	apiserver.Config
	Schemes []*runtime.Scheme
	// Working overrides, for Admit and clusters alike, whether controllers are assumed.
	Working *bool
	// DeleteNamespace is nil without the built-in kinds.
	DeleteNamespace controllers.NamespaceDeleter
	// DemandCredentials makes a cluster's Handler authenticate.
	DemandCredentials bool
	// Pods, if set, returns the Pod that a workload would make, and nil for any other object.
	Pods func(workload map[string]any) (*Pod, error)
	// Observers are given each verdict, concurrently.
	Observers []func(*explain.Report)
	// Witness, if set, follows the requests that a cluster serves.
	Witness Witness
	// OnLoad are given what a pipeline has loaded, and again for each of its variants.
	OnLoad []LoadObserver

	// InheritedFuncs is how many of Funcs a variant has from its parent.
	InheritedFuncs int
	// Pending is what is still to be loaded. It waits for all the schemes.
	Pending []func([]*runtime.Scheme) (manifest.Set, error)
}

// A Witness follows the requests of a cluster's clients and controllers.
type Witness interface {
	// Around is given each request of a client, and calls serve.
	Around(req *http.Request, serve func())
	// Saw is given the *pipeline.Result of a request, judged or not, before the sender of a write has its answer.
	Saw(result explain.Holding, sender user.Info)
}

// Pod is the first Pod of a workload.
type Pod struct {
	Object map[string]any
	// Template is where the workload holds the Pod's metadata and spec.
	Template fieldref.Path
	// Creator is the controller that would send it.
	Creator user.Info
}

// In returns the object for a dry run in a cluster. If a Pod of its name is stored there, which the
// controller would delete first, it gets a generated name.
func (p *Pod) In(s *apiserver.Server) *unstructured.Unstructured {
	obj := &unstructured.Unstructured{Object: p.Object}
	if obj.GetGenerateName() != "" && s.DB().Get(live.TableOf(corev1.Resource("pods")).Key(obj.GetNamespace(), obj.GetName())) != nil {
		obj = obj.DeepCopy()
		obj.SetName("")
	}
	return obj
}

// LoadObserver follows what is loaded.
type LoadObserver struct {
	// Owner lets an option tell whether it has been applied already.
	Owner  any
	Loaded func(apiserver.Sources)
}

// Option has the same underlying type as pipeline.Option, so each converts to the other.
type Option struct {
	apply func(*Settings) error
	first bool
}

// New returns an option.
func New(apply func(*Settings) error) Option { return Option{apply: apply} }

// First returns an option that is applied before the others, since it may choose the release.
func First(apply func(*Settings) error) Option { return Option{apply: apply, first: true} }

// anyOption is Option, and the public type that is made of it.
type anyOption interface {
	~struct {
		apply func(*Settings) error
		first bool
	}
}

// ApplyFirst applies the options that First made. If it fails, nothing more is to be applied or
// loaded, since that would fix the wrong release for the process.
func ApplyFirst[O anyOption](opts []O, s *Settings) error { return applyEach(opts, s, true) }

// ApplyRest applies the other options, in order.
func ApplyRest[O anyOption](opts []O, s *Settings) error { return applyEach(opts, s, false) }

func applyEach[O anyOption](opts []O, s *Settings, first bool) error {
	var errs []error
	for _, o := range opts {
		if Option(o).first == first {
			errs = append(errs, Apply(Option(o), s))
		}
	}
	return errors.Join(errs...)
}

// Apply applies an option. The zero Option does nothing.
func Apply(o Option, s *Settings) error {
	if o.apply == nil {
		return nil
	}
	return o.apply(s)
}
