package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"

	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/internal/apiserver/admission/chain"
	"github.com/admitsim/admitsim/internal/apiserver/admission/foreign"
	"github.com/admitsim/admitsim/internal/apiserver/admission/policies"
	"github.com/admitsim/admitsim/internal/apiserver/api"
	"github.com/admitsim/admitsim/internal/apiserver/settings"
	"github.com/admitsim/admitsim/internal/apiserver/store"
	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/trace"
	"github.com/admitsim/admitsim/internal/trace/explain"
	"github.com/admitsim/admitsim/internal/upstream"
)

// A Pipeline is an API server's write path, with what was loaded into it. It is
// immutable and safe for concurrent use, and needs no closing.
type Pipeline struct {
	settings settings.Settings
	// layers are the documents that New and each With since have loaded.
	layers  [][]*manifest.Document
	sources apiserver.Sources
	// db is never written. Each request and each cluster works on a fork of it.
	db *store.DB
}

// New returns a pipeline. Its error reports every problem with the options and the
// loaded objects, each with its file and line; see [Problems].
func New(opts ...Option) (*Pipeline, error) {
	empty := &Pipeline{settings: settings.Settings{Config: apiserver.Config{Catalog: apiserver.Basic, Plugins: chain.Basic, Remedies: inGo}}}
	return empty.With(opts...)
}

// With returns a variant of p with more options. An object that it loads replaces
// its namesake. What both have in common is not compiled again.
func (p *Pipeline) With(opts ...Option) (*Pipeline, error) {
	variant := &Pipeline{settings: p.settings}
	s := &variant.settings
	s.InheritedFuncs = len(s.Funcs)
	if err := settings.ApplyFirst(opts, s); err != nil {
		return nil, err
	}
	if s.Snapshot == nil {
		if err := refuseBorrowedRelease(); err != nil {
			return nil, err
		}
	}
	errs := []error{settings.ApplyRest(opts, s)}
	errs = append(errs, upstream.Freeze())
	s.Routes.Remedies = s.Remedies
	var docs []*manifest.Document
	for _, read := range s.Pending {
		set, err := read(s.Schemes)
		docs, errs = append(docs, set.Documents...), append(errs, err)
	}
	s.Pending, variant.layers = nil, append(slices.Clone(p.layers), docs)

	cluster, err := apiserver.Start(&s.Config)
	if err != nil {
		return nil, errors.Join(append(errs, err)...)
	}
	sources, err := cluster.Load(variant.layers)
	variant.db, variant.sources = cluster.DB(), sources
	if err := errors.Join(append(errs, err)...); err != nil {
		return nil, cmp.Or(cluster.SnapshotErr(), err)
	}
	s.Routes.Foreign = foreign.Among(sources)
	if err := checkRoutes(variant.db, s.Routes.Foreign, s.Routes.ByName); err != nil {
		return nil, cmp.Or(cluster.SnapshotErr(), err)
	}
	for _, observer := range s.OnLoad {
		observer.Loaded(variant.sources)
	}
	return variant, nil
}

// Admit runs one request against the loaded objects, and leaves nothing behind.
//
// A denial is a [Result]. An error means that no verdict could be given: a file
// that cannot be read, a kind that is not loaded, a webhook that nobody serves, a
// context that was cancelled.
func (p *Pipeline) Admit(ctx context.Context, r Request) (*Result, error) {
	overlay := p.fork(true)
	defer overlay.DB().Close()
	return p.admit(ctx, overlay, r)
}

func (p *Pipeline) fork(workingByDefault bool) *apiserver.Server {
	s := apiserver.New(&p.settings.Config, p.db.Fork())
	s.Working = ptr.Deref(p.settings.Working, workingByDefault)
	return s
}

// A PolicyWarning is a mistake that a cluster lets pass. It is one that type checking finds in a
// ValidatingAdmissionPolicy, which a cluster writes in status.typeChecking and enforces all the same.
// Or it is a binding whose policy does not exist, which does nothing.
type PolicyWarning struct {
	Policy string
	// Field is the expression, such as spec.validations[0].expression.
	Field    string
	Message  string
	Position Position
	// Binding is empty unless the warning is about a binding.
	Binding string
}

// String returns the warning without its position.
func (w PolicyWarning) String() string {
	if w.Binding != "" {
		return fmt.Sprintf("the binding %s: %s: %s", w.Binding, w.Field, w.Message)
	}
	return fmt.Sprintf("ValidatingAdmissionPolicy %s: %s: %s", w.Policy, w.Field, w.Message)
}

// PolicyWarnings checks the loaded ValidatingAdmissionPolicies against the schemas
// of the kinds that they match, and that the policy of each loaded binding exists.
func (p *Pipeline) PolicyWarnings(ctx context.Context) ([]PolicyWarning, error) {
	s := p.fork(false)
	ctx = s.Context(ctx, apiserver.Admin, &trace.Journal{})
	found, err := policies.TypeCheck(ctx, apiserver.Host{Server: s, Request: ctx}, p.settings.SnapshotRevision(), func(r schema.GroupVersionResource) *api.Resource { return s.ForResource(ctx, r) })
	dangling, bindingErr := policies.Dangling(s.DB(), p.settings.SnapshotRevision())
	var warnings []PolicyWarning
	report := explain.Report{Sources: p.sources}
	for _, w := range append(found, dangling...) {
		warnings = append(warnings, PolicyWarning{w.Policy, w.Origin.Path.String(), w.Message, Position(report.Position(w.Origin)), w.Binding})
	}
	return warnings, cmp.Or(s.SnapshotErr(), err, bindingErr)
}
