// Package client has the programs that deploy manifests, each as the requests that it makes.
// A client is a file or a few, and a row of [Programs]. It reaches the cluster only through a [Cluster].
package client

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/admitsim/admitsim/internal/deploy/object"
	"github.com/admitsim/admitsim/pipeline"
)

// A Client is a program that deploys manifests. One value serves one deployment.
type Client interface {
	// Deploy sends objects in the client's order, and deletes what the client would.
	Deploy(ctx context.Context, d Deployment, objects []*object.Given) error
	// Send makes the requests that bring one object in line with its manifest.
	Send(ctx context.Context, c Cluster, it *object.Item) object.Outcome
	Sender() Sender
}

// Settings are what the user tells a client.
type Settings struct {
	// Namespace is that of the objects which name none.
	Namespace string
	// HasNamespace is set unless that is only the default. Flux has none.
	HasNamespace bool
	// ReleaseName is empty if the deployed objects are to tell.
	ReleaseName string
	// FieldValidation is empty unless it overrides the client's own.
	FieldValidation string
	// Force lets Flux make anew any object that it cannot update.
	Force bool
}

// A Program is a client, and what a check must know of it beforehand.
type Program struct {
	Name string
	New  func(Settings) Client
	// Stopper is what a note calls the client, if it gives up at the first refusal.
	Stopper string
	// HasReleases says that it marks its objects with the name of a release.
	HasReleases bool
	// NeedsNamespace says that the namespace of its settings must exist before it starts.
	NeedsNamespace bool
	// RefusesRepeats says that it refuses a key that is written twice, and two objects of one name.
	RefusesRepeats bool
	// Build, if set, makes of a manifest what the client goes on with. Only such a client takes variables.
	Build func(o *object.Given, vars map[string]string) error
}

// Programs are the clients that a check can name.
var Programs = []Program{
	{Name: "kubectl", New: func(Settings) Client { return kubectl{} }},
	{Name: "kubectl-ssa", New: func(Settings) Client { return kubectlSSA{} }},
	{Name: "helm", New: newHelm, Stopper: "Helm", HasReleases: true, NeedsNamespace: true},
	{Name: "helm3", New: newHelm3, Stopper: "Helm", HasReleases: true, NeedsNamespace: true},
	{Name: fluxName, New: newFlux, Stopper: "Flux", HasReleases: true, RefusesRepeats: true, Build: BuildAsFlux},
	{Name: "argocd", New: newArgoCD, Stopper: "Argo CD", HasReleases: true},
}

// A Sender is how a client introduces itself to the server.
type Sender struct {
	Manager string
	// Operation is how the manager comes to own fields.
	Operation metav1.ManagedFieldsOperationType
	// FieldValidation is empty if the client leaves it to the server, which warns.
	FieldValidation string
}

const (
	byApply  = metav1.ManagedFieldsOperationApply
	byUpdate = metav1.ManagedFieldsOperationUpdate
	strict   = metav1.FieldValidationStrict
)

// A Cluster is the requests that clients are made of, and the outcomes that need none.
type Cluster interface {
	// Serves reports whether discovery has a kind. An error comes up again when an object of it is sent.
	Serves(ctx context.Context, kind schema.GroupVersionKind) bool
	// Find returns an object with what is stored under its name, and Get reads that again.
	Find(ctx context.Context, o *object.Given) (*object.Item, error)
	Get(ctx context.Context, it *object.Item) error
	// ForbiddenRead returns the refusal of a client that must read an object first, and may not.
	ForbiddenRead(ctx context.Context, it *object.Item) (_ object.Outcome, forbidden bool)

	Create(ctx context.Context, it *object.Item, by Sender) object.Outcome
	// CreateAsWritten is for an object that a client cannot read or address. The server refuses it too, and says better where.
	CreateAsWritten(ctx context.Context, it *object.Item, by Sender) object.Outcome
	Apply(ctx context.Context, it *object.Item, by Sender, opts ...pipeline.RequestOption) object.Outcome
	// DryRun tries a forced apply.
	DryRun(ctx context.Context, it *object.Item, by Sender) object.Outcome
	// Patch sends a diff unless it is empty.
	Patch(ctx context.Context, it *object.Item, by Sender, d Diff) object.Outcome
	Replace(ctx context.Context, it *object.Item, by Sender) object.Outcome
	// Tidy sends a JSON patch by which a client hands over fields or removes its old notes, and reads the object again.
	Tidy(ctx context.Context, it *object.Item, by Sender, patch []byte) object.Outcome
	// Delete leaves an object's dependents to the garbage collector.
	Delete(ctx context.Context, it *object.Item) object.Outcome

	// Old returns the last manifest or the export of an object, or nil.
	Old(o *object.Given) *object.Given
	// Unchanged is the outcome for an object that the client has nothing to send for, Refuse for
	// one that it turns down itself, and Failed for one that gets no verdict.
	Unchanged(it *object.Item) object.Outcome
	Refuse(it *object.Item, why string) object.Outcome
	Failed(o *object.Given, err error) object.Outcome
}

// A Send makes the requests for one object.
type Send func(context.Context, *object.Item) object.Outcome

// A Deployment is one run of a client. Its errors end the run.
type Deployment interface {
	Cluster
	// Each has the effect of sending one object after another, and reports the outcomes.
	Each(ctx context.Context, objects []*object.Given, send Send) error
	// EachAfterAll is Each for a client that first tries all the objects. One that is
	// refused or unchanged in its try is not sent.
	EachAfterAll(ctx context.Context, objects []*object.Given, try, send Send) error
	// Report adds an outcome that Each did not.
	Report(out object.Outcome) error
	// LookUpKinds is for a client that does so before it sends anything. Each then refuses
	// those of the objects whose CRD is part of the same deployment.
	LookUpKinds(ctx context.Context, objects []*object.Given)
	// ValidateLists is for a client that validates a List before it sends anything. Each then refuses the items of a bad one.
	ValidateLists(objects []*object.Given) error
	// WhileStarting is for sending objects so soon after a webhook's own workload that it cannot be running.
	WhileStarting(send func() error) error
	// Clear deletes an object that is in the way. That is routine, so only a failure is reported.
	Clear(ctx context.Context, o *object.Given) error

	// Past returns the old objects. The deployment of the old manifests themselves has no past, not even an empty one.
	Past() (old []*object.Given, has bool)
	// Dropped returns the old objects that are no longer among the manifests.
	Dropped() []*object.Given
}

// The two ways in which kubectl applies. They keep no state, so they also serve for a single object.
var (
	Kubectl    Client = kubectl{}
	KubectlSSA Client = kubectlSSA{}
)
