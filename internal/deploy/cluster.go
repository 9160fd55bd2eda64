package deploy

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/apiserver/pkg/endpoints/request"
	"k8s.io/apiserver/pkg/registry/rest"

	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/internal/apiserver/crd"
	"github.com/admitsim/admitsim/internal/deploy/client"
	"github.com/admitsim/admitsim/internal/deploy/object"
	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/trace"
	"github.com/admitsim/admitsim/internal/trace/explain"
	"github.com/admitsim/admitsim/pipeline"
)

// A cluster is what objects are sent to: a whole deployment, or one object alone. This file
// has what is done to it past its front door, and connection.go the requests.
type cluster struct {
	*Check
	front  *pipeline.Cluster
	server *apiserver.Server

	// sources says, by revision, where the configuration in the cluster is written.
	sources       map[int64]*manifest.Document
	includeLoaded sync.Once
}

func (c *Check) newCluster(opts ...pipeline.ClusterOption) (*cluster, error) {
	front, err := c.pipeline.NewCluster(opts...)
	if err != nil {
		return nil, err
	}
	return &cluster{Check: c, front: front, server: apiserver.Of(front)}, nil
}

func (c *cluster) close() {
	_ = c.front.Close() // it reports the requests of other clients, and there are none
}

func keyOf(it *object.Item) string { return it.Resource.Storage.Table.Key(it.SentTo, it.Name) }

// inside returns a context for work that is no client's request.
func (c *cluster) inside(ctx context.Context) context.Context {
	return c.server.Context(ctx, apiserver.Admin, &trace.Journal{})
}

func (c *cluster) Serves(ctx context.Context, kind schema.GroupVersionKind) bool {
	resource, err := c.server.ForKind(c.inside(ctx), kind)
	return resource != nil || err != nil
}

// locate finds an object's resource.
func (c *cluster) locate(ctx context.Context, o *object.Given) (*object.Item, error) {
	resource, err := c.server.Find(c.inside(ctx), o.GVK)
	if err != nil {
		return nil, err
	}
	types := func() managedfields.TypeConverter { return c.server.Types(o.GVK) }
	return &object.Item{Given: o, Resource: resource, Types: types, SentTo: apiserver.NamespaceOf(resource, cmp.Or(o.Namespace, c.Namespace))}, nil
}

func (c *cluster) Find(ctx context.Context, o *object.Given) (*object.Item, error) {
	it, err := c.locate(ctx, o)
	if err != nil {
		return nil, err
	}
	return it, c.Get(ctx, it)
}

func (c *cluster) Get(ctx context.Context, it *object.Item) error {
	if it.Current = nil; it.Resource.Storage == nil || c.server.DB().Get(keyOf(it)) == nil {
		return nil
	}
	ctx = c.inside(ctx)
	stored, err := it.Resource.Registry.(rest.Getter).Get(request.WithNamespace(ctx, it.SentTo), it.Name, &metav1.GetOptions{})
	if err := cmp.Or(trace.From(ctx).Err(), err); err != nil {
		return err
	}
	it.Current = &unstructured.Unstructured{Object: it.Resource.View(stored)}
	it.Current.SetGroupVersionKind(it.GVK)
	return nil
}

// look is Find, with the manifest as every client has it after reading the file.
func (c *cluster) look(ctx context.Context, o *object.Given) (*object.Item, error) {
	it, err := c.Find(ctx, o)
	if err != nil {
		return nil, err
	}
	it.Manifest = o.Object()
	it.Malformed = json.Unmarshal(object.Encode(it.Manifest.Object["metadata"]), &metav1.ObjectMeta{}) != nil
	it.Manifest.SetNamespace(it.SentTo)
	switch written := it.Manifest.GetResourceVersion(); {
	case written == "" || it.Current == nil:
	case written == c.exportedVersions()[it.Identity()]: // this cluster counts its own revisions
		it.Manifest.SetResourceVersion(it.Current.GetResourceVersion())
	case written == it.Current.GetResourceVersion(): // by chance
		it.Manifest.SetResourceVersion(written + "0")
	}
	return it, nil
}

// admit sends a request.
func (c *cluster) admit(ctx context.Context, req pipeline.Request) (*pipeline.Result, error) {
	answer, err := c.front.Admit(ctx, req)
	if err != nil {
		return nil, err
	}
	report := explain.Of(answer)
	for _, param := range c.config.secrets { // an earlier request may have copied from it
		report.Record.Secrets = append(slices.Clip(report.Record.Secrets), func() map[string]any { return param })
	}
	if c.sources != nil {
		c.includeLoaded.Do(func() { maps.Copy(c.sources, report.Sources) })
		report.Sources = c.sources
	}
	return answer, nil
}

// keep stores an object as one that was there already.
func (c *cluster) keep(ctx context.Context, it *object.Item, obj *unstructured.Unstructured) error {
	ctx, doc := c.inside(ctx), it.Doc.Rewritten(obj.Object)
	if _, err := c.server.Keep(ctx, doc, metav1.ManagedFieldsOperationUpdate); err != nil {
		return cmp.Or(trace.From(ctx).Err(), apiserver.Locate(doc, it.Masker().Error(err)))
	}
	c.place(it)
	return nil
}

// keepManifest stores the manifest of an item as if a sender had got it through.
func (c *cluster) keepManifest(ctx context.Context, it *object.Item, by client.Sender) error {
	it.Manifest.SetManagedFields(owners(it, it.Manifest.Object, by))
	return c.keep(ctx, it, it.Manifest)
}

// owners returns the managedFields by which a sender owns the fields of a manifest, or nil if they do not fit the schema.
func owners(it *object.Item, manifest map[string]any, by client.Sender) []metav1.ManagedFieldsEntry {
	scope, applied := it.Resource.Scope, (&unstructured.Unstructured{Object: manifest}).DeepCopy()
	object.DropRecords(applied.Object)
	applied.SetGroupVersionKind(it.GVK)
	empty, err := scope.Creater.New(scope.Kind)
	if err != nil {
		return nil
	}
	owned, err := scope.FieldManager.Apply(empty, applied, by.Manager, true)
	if err != nil {
		return nil
	}
	accessor, _ := meta.Accessor(owned) // it is of a stored kind
	entries := accessor.GetManagedFields()
	for i := range entries {
		entries[i].Operation = by.Operation
	}
	return entries
}

// forget takes an object out of the cluster, past admission and finalizers.
func (c *cluster) forget(it *object.Item) {
	if it.Current = nil; it.Resource.Storage != nil {
		_ = c.server.Remove(c.inside(context.Background()), it.Resource, keyOf(it)) // only what cannot be read fails, and the next request says so
	}
}

// place remembers where configuration that was just stored is written, so that a violation can point to its rule.
func (c *cluster) place(it *object.Item) {
	if c.sources == nil || it.Role() == object.NoRole {
		return
	}
	if entry := c.server.DB().Get(keyOf(it)); entry != nil {
		c.sources[entry.Revision] = it.Doc
	}
	for _, doc := range it.CRDs() {
		if entry := c.server.DB().Get(crd.Table.Key("", doc.Name)); entry != nil {
			c.sources[entry.Revision] = doc
		}
	}
}
