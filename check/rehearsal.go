package check

import (
	"cmp"
	"context"
	"maps"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apiserver/pkg/endpoints/request"
	"k8s.io/apiserver/pkg/registry/rest"

	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/internal/apiserver/api"
	"github.com/admitsim/admitsim/internal/apiserver/kinds/intree"
	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/trace"
	"github.com/admitsim/admitsim/internal/trace/explain"
	"github.com/admitsim/admitsim/pipeline"
)

// A rehearsal is a cluster that clients send objects to: a whole deployment, or one object alone.
type rehearsal struct {
	*Check
	cluster *pipeline.Cluster
	server  *apiserver.Server

	// exact says that the client is known. Otherwise it is a guess, and each object gets a
	// verdict of the server's, even where the client would send nothing or refuse it itself.
	exact bool
	// earlier is set while the old objects are deployed.
	earlier bool

	// sources says, by revision, where the configuration in the cluster is written.
	sources       map[int64]*manifest.Document
	includeLoaded sync.Once
}

func (c *Check) rehearse() (*rehearsal, error) {
	cluster, err := c.pipeline.NewCluster()
	if err != nil {
		return nil, err
	}
	return &rehearsal{Check: c, cluster: cluster, server: apiserver.Of(cluster)}, nil
}

func (r *rehearsal) close() {
	_ = r.cluster.Close() // it reports the requests of other clients, and there are none
}

// An item is an object as it meets the cluster.
type item struct {
	*object
	resource *api.Resource
	// sentTo is the namespace of its requests.
	sentTo string
	// manifest is what is to be sent, which a client may add to. current is what is stored, or nil.
	manifest, current *unstructured.Unstructured
	// malformed says that its metadata has a value of the wrong type.
	malformed bool
}

func (it *item) key() string { return it.resource.Storage.Table.Key(it.sentTo, it.Name) }

func (it *item) operation() Operation {
	if it.current == nil {
		return Create
	}
	return Update
}

// inside returns a context for work that is no client's request.
func (r *rehearsal) inside(ctx context.Context) context.Context {
	return r.server.Context(ctx, apiserver.Admin, &trace.Journal{})
}

// locate finds an object's resource.
func (r *rehearsal) locate(ctx context.Context, o *object) (*item, error) {
	resource, err := r.server.Find(r.inside(ctx), o.kind)
	if err != nil {
		return nil, err
	}
	return &item{object: o, resource: resource, sentTo: apiserver.NamespaceOf(resource, cmp.Or(o.Namespace, r.namespace))}, nil
}

// resolve is locate, with what is stored under the object's name.
func (r *rehearsal) resolve(ctx context.Context, o *object) (*item, error) {
	it, err := r.locate(ctx, o)
	if err != nil {
		return nil, err
	}
	return it, r.reread(ctx, it)
}

// reread sets it.current.
func (r *rehearsal) reread(ctx context.Context, it *item) error {
	if it.current = nil; it.resource.Storage == nil || r.server.DB().Get(it.key()) == nil {
		return nil
	}
	ctx = r.inside(ctx)
	stored, err := it.resource.Registry.(rest.Getter).Get(request.WithNamespace(ctx, it.sentTo), it.Name, &metav1.GetOptions{})
	if err := cmp.Or(trace.From(ctx).Err(), err); err != nil {
		return err
	}
	it.current = &unstructured.Unstructured{Object: it.resource.View(stored)}
	it.current.SetGroupVersionKind(it.kind)
	return nil
}

// look is resolve, with the manifest as every client has it after reading the file.
func (r *rehearsal) look(ctx context.Context, o *object) (*item, error) {
	it, err := r.resolve(ctx, o)
	if err != nil {
		return nil, err
	}
	it.manifest = o.Object()
	it.malformed = json.Unmarshal(encode(it.manifest.Object["metadata"]), &metav1.ObjectMeta{}) != nil
	it.manifest.SetNamespace(it.sentTo)
	switch written := it.manifest.GetResourceVersion(); {
	case !r.exact:
		dropRecords(it.manifest.Object)
	case written == "" || it.current == nil:
	case written == r.exportedVersions()[it.identity()]: // this cluster counts its own revisions
		it.manifest.SetResourceVersion(it.current.GetResourceVersion())
	case written == it.current.GetResourceVersion(): // by chance
		it.manifest.SetResourceVersion(written + "0")
	}
	return it, nil
}

// admit sends a request. The old objects are in any quota's usage already, or will be counted.
func (r *rehearsal) admit(ctx context.Context, req pipeline.Request) (*pipeline.Result, error) {
	if r.earlier {
		ctx = intree.Against(ctx, nil)
	}
	answer, err := r.cluster.Admit(ctx, req)
	if err == nil && r.sources != nil {
		report := explain.Of(answer)
		r.includeLoaded.Do(func() { maps.Copy(r.sources, report.Sources) })
		report.Sources = r.sources
	}
	return answer, err
}

// keep stores an object as one that was there already.
func (r *rehearsal) keep(ctx context.Context, it *item, obj *unstructured.Unstructured) error {
	ctx, doc := r.inside(ctx), it.doc.Rewritten(obj.Object)
	_, err := r.server.Keep(ctx, doc, byUpdate)
	if err != nil {
		return cmp.Or(trace.From(ctx).Err(), apiserver.Locate(doc, it.masker().Error(err)))
	}
	r.place(it)
	return nil
}

// forget takes an object out of the cluster, past admission and finalizers.
func (r *rehearsal) forget(it *item) {
	if it.current = nil; it.resource.Storage != nil {
		_ = r.server.Remove(r.inside(context.Background()), it.resource, it.key()) // only what cannot be read fails, and the next request says so
	}
}

// place remembers where configuration that was just stored is written, so that a violation can point to its rule.
func (r *rehearsal) place(it *item) {
	if r.sources == nil || it.role() == noRole {
		return
	}
	if entry := r.server.DB().Get(it.key()); entry != nil {
		r.sources[entry.Revision] = it.doc
	}
}

// write sends a request, and does what the controllers of a working cluster would do next.
func (r *rehearsal) write(ctx context.Context, it *item, op Operation, req pipeline.Request) outcome {
	if _, err := r.ledger(ctx, it); err != nil { // a quota must be counted before it is charged
		return r.failed(it.object, err)
	}
	answer, err := r.admit(ctx, req)
	if err != nil || !answer.Allowed() {
		return r.answered(it, op, answer, err)
	}
	r.place(it)
	var followed *rollout
	if !r.earlier {
		followed, err = r.charge(ctx, it, op, answer)
	}
	if op == Delete {
		r.forget(it) // its finalizers are taken to finish
	}
	out := r.answered(it, op, answer, err)
	if out.refused = false; followed != nil { // the client does not learn of a Pod that is refused
		out.rollout, out.Findings = followed, append(out.Findings, followed.notes.Findings...)
	}
	return out
}
