package apiserver

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/admitsim/admitsim/internal/apiserver/api"
	"github.com/admitsim/admitsim/internal/apiserver/crd"
	"github.com/admitsim/admitsim/internal/apiserver/live"
	"github.com/admitsim/admitsim/internal/apiserver/store"
	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/snapshotfile"
	"github.com/admitsim/admitsim/internal/memo"
	"github.com/admitsim/admitsim/internal/trace"
)

// Snapshot is a snapshot file, and what pipelines have made of it.
type Snapshot struct {
	*snapshotfile.File
	// Older says that the cluster is older than every release that admitsim has.
	Older bool
	// asServed is unset if the user has asked for what may change the kinds that are served.
	asServed bool

	byCatalog memo.Map[*Catalog, *restored]
}

// restored is a snapshot's objects in a DB that is never written again. Pipelines start from a
// fork of it, so a revision up to its own is that of an object as the snapshot has it.
type restored struct {
	*Snapshot
	db         *store.DB
	byRevision map[int64]manifest.Outline
	// leftOut is the objects of kinds that the catalog lacks.
	leftOut []snapshotfile.Unread
}

func (s *Snapshot) restoredIn(catalog *Catalog) (*restored, error) {
	return s.byCatalog.Get(catalog, func() (*restored, error) {
		r := &restored{Snapshot: s, db: store.New(), byRevision: map[int64]manifest.Outline{}}
		return r, r.restore(New(&Config{Catalog: catalog}, r.db))
	})
}

func (r *restored) restore(server *Server) error {
	ctx, sketches := server.Context(context.Background(), loopback, &trace.Journal{}), r.sketches()
	builtIn := map[schema.GroupVersionKind]*api.Resource{}
	for _, o := range r.Objects {
		kind := schema.FromAPIVersionAndKind(o.APIVersion, o.Kind)
		name, _ := r.ResourceOf(kind)
		_, custom := r.Find(crd.DefinitionKind.GroupKind(), "", name.String())
		resource, known := builtIn[kind]
		if !known && !custom {
			var err error
			if resource, err = server.ForKind(ctx, kind); err != nil && !errors.Is(err, trace.ErrUnsupported) {
				return err
			}
			builtIn[kind] = resource
		}
		switch sketch, sketched := sketches[o.Name]; {
		case custom: // its registry prunes and defaults it as it is read
			r.put(o, store.Table("/"+name.Group+"/"+name.Resource), r.lazily(o, func(doc *manifest.Document) ([]byte, error) { return doc.JSON(), nil }))
		case resource == nil || resource.Storage == nil:
			r.leaveOut(name, o)
		case kind == crd.DefinitionKind && sketched:
			r.put(o, crd.Table, crd.Deferred(sketch, func() (runtime.Object, error) { return r.decode(resource, o) }))
		case isKeeper(resource): // it holds more than its own key
			doc, err := o.Document()
			if err != nil {
				return err
			}
			if _, err := server.Keep(ctx, doc, metav1.ManagedFieldsOperationUpdate); err != nil {
				return Locate(doc, err)
			}
		default:
			r.put(o, resource.Storage.Table, r.lazily(o, func(doc *manifest.Document) ([]byte, error) {
				obj, _, err := resource.Decode(doc.JSON())
				if err != nil {
					return nil, err
				}
				return resource.Storage.Encode(obj)
			}))
		}
	}
	return r.Err()
}

// sketches returns what the served kinds say of each CRD, by its name.
func (r *restored) sketches() map[string]crd.Sketch {
	sketches := map[string]crd.Sketch{}
	for _, apiVersion := range slices.Sorted(maps.Keys(r.Served)) {
		for kind, plural := range r.Served[apiVersion] {
			gvk := schema.FromAPIVersionAndKind(apiVersion, kind)
			name := plural + "." + gvk.Group
			sketches[name] = crd.Sketch{Group: gvk.Group, Kind: kind, Plural: plural, Versions: append(sketches[name].Versions, gvk.Version)}
		}
	}
	return sketches
}

func (r *restored) put(o manifest.Outline, table store.Table, content *store.Content) {
	revision, _ := r.db.Swap(table, table.Key(o.Namespace, o.Name), store.Any, content)
	r.byRevision[revision] = o
}

func (r *restored) leaveOut(resource schema.GroupResource, o manifest.Outline) {
	if n := len(r.leftOut); n == 0 || r.leftOut[n-1].Resource != resource.String() || r.leftOut[n-1].Namespace != o.Namespace {
		r.leftOut = append(r.leftOut, snapshotfile.Unread{Resource: resource.String(), Namespace: o.Namespace, Reason: snapshotfile.NotServed})
	}
}

func (r *restored) lazily(o manifest.Outline, encode func(*manifest.Document) ([]byte, error)) *store.Content {
	return store.Lazy(func() []byte {
		data, _ := read(r.File, o, encode) // the file has the error
		return data
	})
}

func (r *restored) decode(resource *api.Resource, o manifest.Outline) (runtime.Object, error) {
	return read(r.File, o, func(doc *manifest.Document) (runtime.Object, error) {
		obj, _, err := resource.Decode(doc.JSON())
		return obj, err
	})
}

// read returns what use makes of an object, and tells the file of a failure.
func read[T any](file *snapshotfile.File, o manifest.Outline, use func(*manifest.Document) (T, error)) (T, error) {
	var result T
	doc, err := o.Document()
	if err == nil {
		if result, err = use(doc); err != nil {
			err = Locate(doc, err)
		}
	}
	if err != nil {
		file.Fail(err)
	}
	return result, err
}

// SnapshotErr returns the error for an object of the snapshot that has turned out to be unreadable.
func (s *Server) SnapshotErr() error {
	if s.config.restored == nil {
		return nil
	}
	return s.config.restored.Err()
}

// InSnapshot returns what the snapshot, if there is one, has at a key.
func (s *Server) InSnapshot(key string) *store.Entry {
	if s.config.restored == nil {
		return nil
	}
	return s.config.restored.db.Get(key)
}

// withUsage gives a quota that replaces one of the snapshot's the usage of that one, since a snapshot
// lacks most of the objects that count. Any other object stays as it is.
func (s *Server) withUsage(loaded Stored) *store.Content {
	own := s.InSnapshot(loaded.Key)
	if own == nil || loaded.Table != live.TableOf(corev1.Resource("resourcequotas")) {
		return loaded.Content
	}
	replaced, errOwn := live.Decode[*corev1.ResourceQuota](own.Content)
	quota, err := live.Decode[*corev1.ResourceQuota](loaded.Content)
	if errOwn != nil || err != nil || len(quota.Status.Used) > 0 { // whoever reads the quota next reports an error
		return loaded.Content
	}
	quota = quota.DeepCopy()
	quota.Status.Used = replaced.Status.Used
	return live.ContentOf(corev1.SchemeGroupVersion.WithKind("ResourceQuota"), quota)
}

// SnapshotDocument returns the document of a revision that is the snapshot's, or nil.
func (c *Config) SnapshotDocument(revision int64) *manifest.Document {
	if c.restored == nil || c.restored.byRevision[revision].Document == nil {
		return nil
	}
	doc, _ := c.restored.byRevision[revision].Document() // an object that is broken is the origin of nothing
	return doc
}

// SnapshotRevision returns the last revision that is the snapshot's, or 0.
func (c *Config) SnapshotRevision() int64 {
	if c.restored == nil {
		return 0
	}
	return c.restored.db.Revision()
}

// SnapshotAdmission returns the snapshot's policies, bindings and webhook configurations.
func (c *Config) SnapshotAdmission() []*manifest.Document {
	if c.Snapshot == nil {
		return nil
	}
	var docs []*manifest.Document
	for _, o := range c.Snapshot.Objects {
		if strings.HasPrefix(o.APIVersion, admissionregistrationv1.GroupName+"/") {
			if doc, err := o.Document(); err == nil { // a request that needs it reports it
				docs = append(docs, doc)
			}
		}
	}
	return docs
}
