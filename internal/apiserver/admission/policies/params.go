package policies

import (
	"context"
	"fmt"

	v1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metainternalversion "k8s.io/apimachinery/pkg/apis/meta/internalversion"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/admission/plugin/policy/generic"
	"k8s.io/apiserver/pkg/endpoints/request"
	"k8s.io/apiserver/pkg/registry/rest"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/tools/cache"

	"github.com/admitsim/admitsim/internal/apiserver/api"
	"github.com/admitsim/admitsim/internal/apiserver/live"
	"github.com/admitsim/admitsim/internal/trace"
	"github.com/admitsim/admitsim/internal/upstream"
)

// params is where one policy finds its parameters, for one request.
type params struct {
	informer informers.GenericInformer
	scope    meta.RESTScope
	// err is the server's error for a kind that it does not have.
	err error
}

// paramReader reads parameters for one request. It reads each once, and after
// close it answers from memory alone, so that a later explanation sees what the
// request saw.
type paramReader struct {
	ctx     context.Context
	host    Host
	answers map[query]answer
}

type query struct {
	kind                      schema.GroupVersionKind
	namespace, name, selector string
}

type answer struct {
	objects []runtime.Object
	err     error
}

func (r *paramReader) close() { r.ctx = nil }

func (r *paramReader) of(kind *v1.ParamKind) params {
	if kind == nil {
		return params{}
	}
	gvk := schema.FromAPIVersionAndKind(kind.APIVersion, kind.Kind)
	resource, err := r.host.ForKind(r.ctx, gvk)
	switch {
	case err != nil: // it matters only if the policy turns out to apply
		return params{informer: paramLister{reader: r, unsupported: err}, scope: meta.RESTScopeRoot}
	case resource == nil || resource.Storage == nil:
		return params{err: fmt.Errorf("failed to find resource referenced by paramKind: '%v'", gvk)}
	case resource.Namespaced:
		return params{informer: paramLister{reader: r, resource: resource}, scope: meta.RESTScopeNamespace}
	}
	return params{informer: paramLister{reader: r, resource: resource}, scope: meta.RESTScopeRoot}
}

func (p params) collect(policy generic.PolicyAccessor, b binding, namespace string) ([]runtime.Object, error) {
	return generic.CollectParams(policy.GetParamKind(), p.informer, p.scope, b.GetParamRef(), namespace, nil, nil)
}

// paramLister is an informer, its lister and its lister for one namespace.
type paramLister struct {
	reader      *paramReader
	resource    *api.Resource
	namespace   string
	unsupported error
}

func (paramLister) Informer() cache.SharedIndexInformer { return live.Synced{} }

func (l paramLister) Lister() cache.GenericLister {
	if l.unsupported != nil && l.reader.ctx != nil {
		_ = trace.From(l.reader.ctx).Abandon(fmt.Errorf("the parameters of a policy: %w", l.unsupported))
	}
	return l
}

func (l paramLister) ByNamespace(namespace string) cache.GenericNamespaceLister {
	l.namespace = namespace
	return l
}

func (l paramLister) Get(name string) (runtime.Object, error) {
	objects, err := l.read(query{name: name}, func(ctx context.Context) ([]runtime.Object, error) {
		obj, err := l.resource.Registry.(rest.Getter).Get(ctx, name, &metav1.GetOptions{})
		return []runtime.Object{obj}, err
	})
	if len(objects) == 0 {
		return nil, err
	}
	return objects[0], err
}

func (l paramLister) List(selector labels.Selector) ([]runtime.Object, error) {
	return l.read(query{selector: selector.String()}, func(ctx context.Context) ([]runtime.Object, error) {
		list, err := l.resource.Registry.(rest.Lister).List(ctx, &metainternalversion.ListOptions{LabelSelector: selector})
		if err != nil {
			return nil, err
		}
		return meta.ExtractList(list)
	})
}

func (l paramLister) read(q query, fetch func(context.Context) ([]runtime.Object, error)) ([]runtime.Object, error) {
	if l.unsupported != nil {
		return nil, l.unsupported
	}
	q.kind, q.namespace = l.resource.Scope.Kind, l.namespace
	a, known := l.reader.answers[q]
	if known || l.reader.ctx == nil {
		return a.objects, a.err
	}
	a.objects, a.err = fetch(request.WithNamespace(l.reader.ctx, l.namespace))
	for i := 0; i < len(a.objects) && a.err == nil; i++ {
		a.objects[i], a.err = l.asInformed(a.objects[i])
	}
	if a.err != nil {
		a.objects = nil
	}
	if l.reader.answers == nil {
		l.reader.answers = map[query]answer{}
	}
	l.reader.answers[q] = a
	return a.objects, a.err
}

// asInformed returns a parameter as the server's informer holds it. Those for
// client-go's kinds drop managedFields, and the dynamic ones do not.
func (l paramLister) asInformed(stored runtime.Object) (runtime.Object, error) {
	dynamic := l.resource.Custom || !upstream.InClientGo(l.resource.Scope.Kind.Group)
	obj, err := l.resource.External(stored)
	if accessor, ok := obj.(metav1.Object); ok && !dynamic {
		accessor.SetManagedFields(nil)
	}
	return obj, err
}
