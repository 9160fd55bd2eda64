package check

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/admitsim/admitsim/pipeline"
)

// A Client is a program that deploys manifests, with its default settings.
type Client string

// The clients.
const (
	// Kubectl is kubectl apply.
	Kubectl Client = "kubectl"
	// KubectlSSA is kubectl apply --server-side.
	KubectlSSA Client = "kubectl-ssa"
	// Helm is Helm 4's upgrade --install, for the output of helm template.
	Helm Client = "helm"
	// Helm3 is the same for Helm 3, and for Helm 4 with --server-side=false.
	Helm3 Client = "helm3"
	// Flux is kustomize-controller, for a Kustomization that prunes.
	Flux Client = "flux"
)

// Clients returns the clients that [Via] takes.
func Clients() []Client { return []Client{Kubectl, KubectlSSA, Helm, Helm3, Flux} }

// StageClient is the stage of a violation by which the client itself refuses an object, before
// it sends any request.
const StageClient pipeline.Stage = "client"

// Via makes the inputs one deployment, which a client sends to one cluster, in its order and with
// its requests. The results are in that order, and include what the client would delete. After a
// refusal the rest is still judged.
//
// The manifests among the objects of [Old] are first deployed by the same client. Exports count as stored.
func Via(client Client) Option { return Option{func(o *options) { o.via = client }} }

// ReleaseName names the Helm release, or the Flux Kustomization, that [Via] deploys. It may have
// a namespace, as in apps/shop. By default it is the one that most of the deployed objects belong to.
func ReleaseName(name string) Option { return Option{func(o *options) { o.releaseName = name }} }

// client is the behaviour of a Client. One value serves one deployment.
type client interface {
	// deploy sends objects in the client's order, and deletes what the client would.
	deploy(ctx context.Context, d *deployment, objects []*object) error
	// send makes the requests that bring one object in line with its manifest.
	send(ctx context.Context, r *rehearsal, it *item) outcome
	sender() sender
}

// newClient returns nil for a name that is no client's.
func newClient(name Client) client {
	switch name {
	case Kubectl:
		return kubectl{}
	case KubectlSSA:
		return kubectlSSA{}
	case Helm:
		return &helm{serverSide: true}
	case Helm3:
		return &helm{}
	case Flux:
		return &flux{}
	}
	return nil
}

// A sender is how a client introduces itself to the server.
type sender struct {
	manager string
	// operation is how the manager comes to own fields.
	operation metav1.ManagedFieldsOperationType
	// fieldValidation is empty if the client leaves it to the server, which warns.
	fieldValidation string
}

const (
	byApply  = metav1.ManagedFieldsOperationApply
	byUpdate = metav1.ManagedFieldsOperationUpdate
	strict   = metav1.FieldValidationStrict
)
