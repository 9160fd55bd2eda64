package policies

import (
	"cmp"
	"context"
	"fmt"
	"strings"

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
	"github.com/admitsim/admitsim/internal/trace/secret"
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
	ctx  context.Context
	host Host
	// stage is that of the policies which the parameters are for.
	stage   trace.Stage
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

// of resolves a kind as the server's REST mapper does, which also knows each kind in
// lower case, and with List after it.
func (r *paramReader) of(kind *v1.ParamKind) params {
	if kind == nil {
		return params{}
	}
	l := paramLister{reader: r, written: schema.FromAPIVersionAndKind(kind.APIVersion, kind.Kind)}
	mapped := l.written
	if mapped.Kind == strings.ToLower(mapped.Kind) {
		mapped = r.host.Capitalized(mapped)
	}
	l.resource, l.unsupported = r.host.ForKind(r.ctx, mapped)
	listable := l.resource != nil && l.resource.Storage != nil
	if item, isList := strings.CutSuffix(mapped.Kind, "List"); isList && l.resource == nil && l.unsupported == nil {
		l.resource, l.unsupported = r.host.ForKind(r.ctx, mapped.GroupVersion().WithKind(item))
	}
	switch {
	case l.unsupported != nil: // it matters only if the policy turns out to apply
		return params{informer: l, scope: meta.RESTScopeRoot}
	case l.resource == nil:
		return params{err: fmt.Errorf("failed to find resource referenced by paramKind: '%v'", l.written)}
	case !listable: // the server says this after it has waited for its informer
		l.unlistable = fmt.Errorf("paramKind kind `%v` not yet synced to use for admission", kind)
	}
	if l.resource.Namespaced {
		return params{informer: l, scope: meta.RESTScopeNamespace}
	}
	return params{informer: l, scope: meta.RESTScopeRoot}
}

func (p params) collect(policy generic.PolicyAccessor, b binding, namespace string) ([]runtime.Object, error) {
	return generic.CollectParams(policy.GetParamKind(), p.informer, p.scope, b.GetParamRef(), namespace, nil, nil)
}

// paramLister is an informer, its lister and its lister for one namespace.
type paramLister struct {
	reader    *paramReader
	written   schema.GroupVersionKind
	resource  *api.Resource
	namespace string
	// unsupported is our error, and unlistable the server's.
	unsupported, unlistable error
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
	if err := cmp.Or(l.unsupported, l.unlistable); err != nil {
		return nil, err
	}
	q.kind, q.namespace = l.written, l.namespace
	a, known := l.reader.answers[q]
	if known || l.reader.ctx == nil {
		return a.objects, a.err
	}
	if a.objects, a.err = fetch(request.WithNamespace(l.reader.ctx, l.namespace)); q.name == "" || a.err != nil {
		l.reader.host.Consults(l.reader.ctx, l.resource.Scope.Resource.GroupResource().String(), l.namespace, q.name, l.reader.stage)
	}
	l.reader.host.Reads(l.reader.ctx, l.resource.Scope.Resource.GroupResource().String(), a.objects, l.reader.stage)
	for i := 0; i < len(a.objects) && a.err == nil; i++ {
		a.objects[i], a.err = l.asInformed(a.objects[i])
	}
	if a.err != nil {
		a.objects = nil
	}
	if l.resource.Scope.Resource.GroupResource() == secret.Resource {
		for _, obj := range a.objects {
			trace.From(l.reader.ctx).Read(func() map[string]any { return api.JSON(obj) })
		}
	}
	if l.reader.answers == nil {
		l.reader.answers = map[query]answer{}
	}
	l.reader.answers[q] = a
	return a.objects, a.err
}

// asInformed returns a parameter as the server's informer holds it. Those for
// client-go's kinds drop managedFields and the kind, and the dynamic ones do not.
func (l paramLister) asInformed(stored runtime.Object) (runtime.Object, error) {
	dynamic := l.resource.Custom || !upstream.InClientGo(l.resource.Scope.Kind.Group)
	obj, err := l.resource.External(stored)
	if accessor, ok := obj.(metav1.Object); ok && !dynamic {
		accessor.SetManagedFields(nil)
		obj.GetObjectKind().SetGroupVersionKind(schema.GroupVersionKind{})
		if l.reader.stage == trace.Validate { // its dispatcher would add this, in a wrapper that hides the name
			obj.GetObjectKind().SetGroupVersionKind(l.written)
		}
	}
	return obj, err
}
