package check

import (
	"strings"

	"github.com/admitsim/admitsim/internal/deploy"
	"github.com/admitsim/admitsim/internal/deploy/client"
	"github.com/admitsim/admitsim/internal/deploy/object"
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
	// Helm3 is the same for Helm 3.
	Helm3 Client = "helm3"
	// Flux is kustomize-controller, for a Kustomization that prunes.
	Flux Client = "flux"
	// ArgoCD is the sync of an Application that prunes.
	ArgoCD Client = "argocd"
)

// Clients returns the clients that [Via] takes.
func Clients() []Client {
	var all []Client
	for _, program := range client.Programs {
		all = append(all, Client(program.Name))
	}
	return all
}

// StageClient is the stage of a violation by which the client itself refuses an object, before
// it sends any request.
const StageClient pipeline.Stage = object.StageClient

// Via makes the inputs one deployment, which a client sends to one cluster, in its order and with
// its requests. The results are in that order, and include what the client would delete. After a
// refusal the rest is still judged.
//
// The manifests among the objects of [Old] are first deployed by the same client. Exports count as stored.
func Via(name Client) Option { return option(func(o *deploy.Options) { o.Via = string(name) }) }

// ReleaseName names the Helm release, Flux Kustomization or Argo CD Application that [Via] deploys. It
// may have a namespace, as in apps/shop. By default it is the one that most of the deployed objects belong to.
func ReleaseName(name string) Option { return option(func(o *deploy.Options) { o.ReleaseName = name }) }

// Var is a variable of a Flux Kustomization's postBuild, and needs [Via] with [Flux]. Once there is
// one, ${NAME} is substituted in the inputs and the old manifests, and an unset name with no default is an error.
func Var(name, value string) Option {
	return option(func(o *deploy.Options) { o.Vars[name] = strings.ReplaceAll(value, "\n", "") })
}
