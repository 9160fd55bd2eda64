// Package explain turns the journal of a request into its trace, its violations and
// the text that a person reads. Nothing here runs until somebody asks.
package explain

import (
	"cmp"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/tools/cache"

	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/trace"
	"github.com/admitsim/admitsim/internal/trace/secret"
)

// Report explains one request. Set its exported fields before calling a method;
// from then on it is safe for concurrent use.
type Report struct {
	Record *trace.Record
	// Document is where the request's object is written, or nil.
	Document *manifest.Document
	// GoType is that of the request's object, if it was given as a Go value.
	GoType reflect.Type
	// Old, which may be nil, and Given are what was stored for this request.
	Old   *manifest.Document
	Given []*manifest.Document
	// Sources maps the revisions of loaded objects to their documents.
	Sources map[int64]*manifest.Document
	// Snapshot has the documents of the objects that are a snapshot's. It may be nil.
	Snapshot Snapshot
	// Functions names the pipeline's mutators and validators, whether or not they ran.
	Functions []string
	// Schemes know the user's Go types.
	Schemes []*runtime.Scheme
	// Pod, if set, is the report on a workload's Pod, which is written at Template.
	Pod      *Report
	Template fieldref.Path
	// Rehearse is set if the request had an old object that no mutator has seen. It sends that
	// as a create, and may return nil.
	Rehearse func() *Report
	// Saved stands in for the response if Reread is set: a read of that resource returns something else.
	Saved  func() map[string]any
	Reread trace.Reader
	// ReadBack, if set, gives the response, which was put off until somebody asks.
	ReadBack func() map[string]any

	responseOnce, sentOnce, secretOnce, traceOnce, prunedOnce sync.Once

	response, input map[string]any
	status          *metav1.Status
	secret          *secret.Masker
	trace           findings
	pruned          []Change
}

// Snapshot parses a snapshot's objects as they are asked for.
type Snapshot interface {
	// SnapshotDocument returns nil for a revision that is not the snapshot's.
	SnapshotDocument(revision int64) *manifest.Document
	// SnapshotAdmission returns its policies, bindings and webhook configurations.
	SnapshotAdmission() []*manifest.Document
}

// Holder is embedded by pipeline.Result.
type Holder struct{ report *Report }

// Hold returns a Holder of r.
func Hold(r *Report) Holder { return Holder{r} }

func (h Holder) held() *Report { return h.report }

// Holding is a *pipeline.Result, for the packages that cannot name one.
type Holding interface{ held() *Report }

// Of returns the report behind a *pipeline.Result.
func Of(result Holding) *Report { return result.held() }

// Step is a journal's step with its changes and its position worked out.
type Step struct {
	trace.Step
	Position manifest.Position
	Changes  []Change
	// Pod marks a step that judged a workload's Pod.
	Pod bool
}

// Change is one field that a step set or removed.
type Change struct {
	Path     fieldref.Path
	Old, New any
	Removed  bool
	// Unknown marks a field that was removed because the schema does not have it.
	Unknown    bool
	Suggestion string
	// Position is where the request has the field, if it does.
	Position manifest.Position
}

// Violation is a denial with its positions worked out.
type Violation struct {
	Stage                  trace.Stage
	Source, Field, Message string
	Type                   metav1.CauseType
	Value, Rule            manifest.Position
	// Exact is set if Value is the field itself, and not what is written above it.
	Exact             bool
	SetBy, Suggestion string
	// Unmasked is Message as the server gave it. It is for matching, and never printed.
	Unmasked string
	// Keyword and Terms are those of the denial.
	Keyword string
	Terms   map[string]any
}

// String returns the violation as the server words a cause.
func (v Violation) String() string {
	if v.Field == "" {
		return v.Message
	}
	return v.Field + ": " + v.Message
}

// Allowed reports whether the request succeeded, and its Pod's too.
func (r *Report) Allowed() bool {
	return r.Record.Code < http.StatusMultipleChoices && (r.Pod == nil || r.Pod.Allowed())
}

// Steps returns the trace. Callers do not modify it.
func (r *Report) Steps() []Step { return r.traced().steps() }

// Violations returns the reasons for a denial. Callers do not modify them.
func (r *Report) Violations() []Violation {
	if r.Allowed() {
		return nil
	}
	return r.traced().violations
}

// Caveats returns those of the request, and those that its Pod adds.
func (r *Report) Caveats() []trace.Assumption {
	caveats := slices.Clone(r.Record.Caveats)
	if r.Pod != nil {
		caveats = append(caveats, slices.DeleteFunc(r.Pod.Caveats(), func(c trace.Assumption) bool { return slices.Contains(caveats, c) })...)
	}
	return caveats
}

// Pruned returns the unknown fields that were dropped on the way in or out.
func (r *Report) Pruned() []Change {
	r.prunedOnce.Do(func() { r.pruned = newTracer(r).pruned() })
	return r.pruned
}

func (r *Report) traced() *findings {
	r.traceOnce.Do(func() { r.trace = newTracer(r).trace() })
	return &r.trace
}

// Position returns where a piece of configuration is written, if it was loaded.
func (r *Report) Position(origin trace.Origin) manifest.Position {
	doc := r.Sources[origin.Revision]
	if doc == nil && r.Snapshot != nil {
		doc = r.Snapshot.SnapshotDocument(origin.Revision)
	}
	if doc == nil {
		return manifest.Position{}
	}
	position, _ := doc.Locate(origin.Path)
	return position
}

// Target returns the object that the request was for.
func (r *Report) Target() (kind schema.GroupVersionKind, namespace, name string) {
	info := r.Record.Info
	kind, namespace, name = r.Record.Kind, info.Namespace, info.Name
	if doc := r.Document; doc != nil && doc.Kind != "" {
		kind, name = cmp.Or(kind, schema.FromAPIVersionAndKind(doc.APIVersion, doc.Kind)), cmp.Or(name, doc.Name)
	}
	if name == "" {
		name, _, _ = unstructured.NestedString(r.Sent(), "metadata", "name")
	}
	if info.APIGroup == "" && info.Resource == "namespaces" { // upstream gives a Namespace its own
		namespace = ""
	}
	return kind, namespace, name
}

// Subject names the request, as in CREATE App default/web.
func (r *Report) Subject() string {
	info := r.Record.Info
	verb := strings.ToUpper(info.Verb)
	switch {
	case r.Applies():
		verb = "APPLY"
	case r.connects():
		verb = "CONNECT"
	}
	kind, namespace, name := r.Target()
	if prefix, generated, _ := unstructured.NestedString(r.Sent(), "metadata", "generateName"); generated && name == "" {
		name = prefix + "*"
	}
	subject := strings.TrimSpace(verb + " " + cmp.Or(kind.Kind, info.Resource) + " " + cache.NewObjectName(namespace, name).String())
	if info.Subresource != "" {
		subject += " (" + info.Subresource + ")"
	}
	return subject
}

func (r *Report) connects() bool {
	return !r.Record.Custom && strings.HasSuffix(r.Record.Kind.Kind, "Options")
}

// Applies reports whether the request is a server-side apply.
func (r *Report) Applies() bool {
	return strings.HasPrefix(r.Record.ContentType, "application/apply-patch")
}
