package pipeline

import (
	"context"
	"errors"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apiserver/pkg/endpoints/request"
	"k8s.io/apiserver/pkg/registry/rest"

	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/internal/apiserver/api"
	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/source"
	"github.com/admitsim/admitsim/internal/trace"
	"github.com/admitsim/admitsim/internal/trace/secret"
)

// call is a Request on its way to one cluster.
type call struct {
	Request
	pipeline *Pipeline
	server   *apiserver.Server
	ctx      context.Context
	journal  *trace.Journal

	// doc is the new object or the patch, and oldDoc the old object. Either may be nil.
	doc, oldDoc *manifest.Document
	oldCreated  bool
	// givenDocs are the other objects that are stored first.
	givenDocs []*manifest.Document
	// target is resource, or its subresource.
	resource, target *api.Resource
	namespace, name  string
}

// parents are the kinds that have the subresources which are created.
var parents = map[string]string{"Binding": "Pod", "Eviction": "Pod", "TokenRequest": "ServiceAccount"}

// prepare reads the sources, stores what counts as stored, and finds the resource.
func (c *call) prepare(ctx context.Context) error {
	if err := c.readSources(); err != nil {
		return err
	}
	given, created, err := c.pipeline.readStored(c.given)
	if err != nil {
		return err
	}
	c.givenDocs = slices.Concat(given, created)
	note := func(what string) { apiserver.Assumed(trace.With(c.ctx, c.journal), what) }
	if err := keep(c.ctx, c.server, given, metav1.ManagedFieldsOperationUpdate, note); err != nil {
		return err
	}
	if err := c.pipeline.create(ctx, c.server, verbCreate, created...); err != nil {
		return err
	}
	if err := c.findResource(); err != nil {
		return c.locate(err)
	}
	if c.oldCreated {
		by := verbCreate
		if c.verb == verbApply {
			by = verbApply
		}
		if err := c.pipeline.create(ctx, c.server, by, c.oldDoc); err != nil {
			return err
		}
	} else if c.oldDoc != nil {
		by := metav1.ManagedFieldsOperationUpdate
		if c.verb == verbApply {
			by = metav1.ManagedFieldsOperationApply
		}
		if err := keep(c.ctx, c.server, []*manifest.Document{c.oldDoc}, by, note); err != nil {
			return err
		}
	}
	if storage := c.resource.Storage; storage != nil {
		key := storage.Table.Key(c.namespace, c.name)
		if c.asNew {
			if err := c.server.Remove(c.ctx, c.resource, key); err != nil {
				return c.locate(err)
			}
		}
		if c.oldCreated && c.name == "" {
			return c.locate(errors.New("an old object needs a name, also if it is created first; generateName will not do"))
		}
		if c.verb != verbCreate && c.verb != verbApply && c.server.DB().Get(key) == nil {
			return c.locate(fmt.Errorf("no %s named %q is stored%s", c.resource.Scope.Kind.Kind, c.name, c.inNamespace()))
		}
	}
	return nil
}

func (c *call) inNamespace() string {
	if c.namespace == "" {
		return ""
	}
	return " in the namespace " + c.namespace
}

func (c *call) readSources() (err error) {
	schemes := c.pipeline.settings.Schemes
	switch c.verb {
	case verbCreate, verbUpdate, verbApply:
		c.doc, err = c.obj.One(schemes)
	case verbPatch:
		if !slices.Contains([]types.PatchType{types.JSONPatchType, types.MergePatchType, types.StrategicMergePatchType}, c.patchType) {
			return fmt.Errorf("the patch type %q is none of JSON, merge and strategic merge; use Apply for server-side apply", c.patchType)
		}
		c.doc, err = manifest.ParseFragment("<patch>", []byte(c.patch))
	}
	if err == nil && c.verb != verbCreate && c.old.Reference() == nil {
		c.old, c.oldCreated = c.old.Plain()
		c.oldDoc, err = c.old.One(schemes)
	}
	return err
}

// findResource decides from the old and the new object what the request is for.
func (c *call) findResource() (err error) {
	old, isNew := c.oldReference(), c.verb == verbCreate || c.verb == verbUpdate || c.verb == verbApply
	named := old
	if isNew {
		named = source.Reference{Kind: apiserver.KindOf(c.doc), Namespace: c.doc.Namespace, Name: c.doc.Name}
		if parent, ok := parents[c.doc.Kind]; ok && c.subresource != "" {
			named.Kind = schema.GroupVersionKind{Version: "v1", Kind: parent}
		} else if c.subresource == "scale" && c.doc.Kind == "Scale" {
			named.Kind = old.Kind
		}
	}
	if named.Kind.Empty() {
		return errors.New("nothing says which stored object is meant; use StoredAs in place of Stored")
	}
	if c.resource, err = c.server.Find(c.ctx, named.Kind); err != nil {
		return err
	}
	c.namespace, c.name = apiserver.NamespaceOf(c.resource, named.Namespace), named.Name
	if !old.Kind.Empty() && (old.Kind.GroupKind() != named.Kind.GroupKind() || old.Name != c.name || apiserver.NamespaceOf(c.resource, old.Namespace) != c.namespace) {
		return fmt.Errorf("the old object is another one: %s %q in the namespace %q", old.Kind.Kind, old.Name, old.Namespace)
	}
	if c.verb == verbConnect {
		if c.subresource, err = connectSubresource(c.connect); err != nil {
			return err
		}
	}
	if c.target = c.resource; c.subresource == "" {
		return nil
	}
	name := c.resource.Scope.Resource
	if c.target = c.server.ForResource(c.ctx, name.GroupVersion().WithResource(name.Resource+"/"+c.subresource)); c.target == nil {
		return fmt.Errorf("%s has no subresource %s in %s", name.Resource, c.subresource, name.GroupVersion())
	}
	if wanted := c.target.Scope.Kind; isNew && c.doc.Kind != wanted.Kind {
		return fmt.Errorf("the subresource %s takes an object of the kind %s %s", c.subresource, wanted.GroupVersion(), wanted.Kind)
	}
	return nil
}

// oldReference is empty if nothing names an old object.
func (c *call) oldReference() source.Reference {
	if c.oldDoc != nil {
		return source.Reference{Kind: apiserver.KindOf(c.oldDoc), Namespace: c.oldDoc.Namespace, Name: c.oldDoc.Name}
	}
	if ref := c.old.Reference(); ref != nil {
		return *ref
	}
	return source.Reference{}
}

// read returns the stored object as a client would get it, or nil.
func (c *call) read() map[string]any {
	obj, err := c.resource.Registry.(rest.Getter).Get(request.WithNamespace(c.ctx, c.namespace), c.name, &metav1.GetOptions{})
	if err != nil {
		return nil
	}
	return c.resource.View(obj)
}

// locate says which object an error is about.
func (c *call) locate(err error) error {
	for _, doc := range []*manifest.Document{c.doc, c.oldDoc} {
		if doc != nil && doc.Kind != "" {
			return apiserver.Problem(doc, secret.In(c.doc, c.oldDoc).Error(err))
		}
	}
	return err
}
