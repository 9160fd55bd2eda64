package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/util/csaupgrade"

	"github.com/admitsim/admitsim/internal/deploy/object"
	"github.com/admitsim/admitsim/internal/manifest/xrd"
	"github.com/admitsim/admitsim/pipeline"
)

// argoCD is the sync of an Application that prunes. It marks each object as the Application's, and
// sends it with kubectl's own code. argotasks.go has its order, and argorbac.go what it does first to
// a role or a binding.
type argoCD struct {
	Settings
	application release
}

func newArgoCD(s Settings) Client { return &argoCD{Settings: s} }

const (
	argoPrefix         = "argocd.argoproj.io/"
	trackingAnnotation = argoPrefix + "tracking-id"
	hookFinalizer      = argoPrefix + "hook-finalizer"
)

var (
	argoPatches = Sender{"argocd-controller", byUpdate, ""}
	argoApplies = Sender{"argocd-controller", byApply, ""}
	// argoItself sends what names no manager.
	argoItself = Sender{"argocd-application-controller", byUpdate, ""}
)

func (*argoCD) Sender() Sender { return argoPatches }

func (a *argoCD) Deploy(ctx context.Context, d Deployment, objects []*object.Given) error {
	owners := map[*object.Given]release{}
	for o, stored := range survey(ctx, d, slices.Concat(objects, d.Dropped())) {
		if owner := applicationOf(o, stored); owner.name != "" {
			owners[o] = owner
		}
	}
	a.application = chooseRelease(a.ReleaseName, objects, owners, release{name: "application"})
	dropped := slices.DeleteFunc(d.Dropped(), func(o *object.Given) bool { return owners[o] != a.application })
	tasks, leftOut := a.plan(objects, dropped)
	d.LookUpKinds(ctx, definedByXRDs(objects))
	for _, wave := range inWaves(tasks) {
		if err := a.runWave(ctx, d, wave); err != nil {
			return err
		}
	}
	for _, t := range tasks {
		if slices.Contains(t.deletePolicies, hookSucceeded) {
			if err := d.Clear(ctx, t.Given); err != nil {
				return err
			}
		}
	}
	var err error
	for _, out := range leftOut {
		err = errors.Join(err, d.Report(out))
	}
	return err
}

// definedByXRDs returns the objects whose kind Argo CD wants served before the first wave, though
// an XRD of the same sync defines it. It makes an exception only for a CRD, or where it is told to.
func definedByXRDs(objects []*object.Given) []*object.Given {
	defined := sets.New[schema.GroupKind]()
	for _, o := range objects {
		if o.Is(xrd.Kind) {
			for _, crd := range o.CRDs() {
				defined.Insert(object.KindDefinedBy(crd.Object()))
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(objects), func(o *object.Given) bool {
		return !defined.Has(o.GVK.GroupKind()) || hasOption(o.Object(), "SkipDryRunOnMissingResource=true")
	})
}

func (a *argoCD) runWave(ctx context.Context, d Deployment, wave []task) error {
	var dropped, wanted []*object.Given
	hooks := map[*object.Given]task{}
	for _, t := range wave {
		if t.prunes {
			dropped = append(dropped, t.Given)
		} else if wanted = append(wanted, t.Given); t.isHook() {
			hooks[t.Given] = t
		}
	}
	if err := prune(ctx, d, dropped, func(*object.Item) bool { return true }, argoKeeps); err != nil {
		return err
	}
	for _, o := range wanted {
		if slices.Contains(hooks[o].deletePolicies, beforeHookCreation) {
			if err := d.Clear(ctx, o); err != nil {
				return err
			}
		}
	}
	return d.Each(ctx, wanted, func(ctx context.Context, it *object.Item) object.Outcome {
		if hook, isHook := hooks[it.Given]; isHook && !it.Malformed {
			return a.runHook(ctx, d, it, hook.phase)
		}
		return a.Send(ctx, d, it)
	})
}

func argoKeeps(it *object.Item) string {
	switch {
	case hasOption(it.Current, "Prune=false"):
		return "Argo CD leaves it in the cluster, as its sync options ask"
	case hasOption(it.Current, "Prune=confirm"):
		return "Argo CD waits until somebody confirms that it may go"
	}
	return ""
}

// runHook holds a hook with a finalizer until it has succeeded, which it is taken to do.
func (a *argoCD) runHook(ctx context.Context, c Cluster, it *object.Item, in phase) object.Outcome {
	a.mark(it)
	if it.Name == "" { // the zeros stand for the revision and the time
		it.Manifest.SetName(it.Manifest.GetGenerateName() + "0000000-" + strings.ToLower(phases[in]) + "-0000000000")
	}
	others := slices.DeleteFunc(it.Manifest.GetFinalizers(), func(name string) bool { return name == hookFinalizer })
	it.Manifest.SetFinalizers(append(slices.Clone(others), hookFinalizer))
	out := a.sendMarked(ctx, c, it)
	out.Refused, out.Retry = out.Denied(), nil // Argo CD waits in vain for a Job whose Pod is refused
	if !out.Admitted() || it.Name == "" {
		return out
	}
	released := c.Tidy(ctx, it, argoItself, object.Encode([]map[string]any{{"op": "replace", "path": "/metadata/finalizers", "value": append([]string{}, others...)}}))
	if !released.Admitted() {
		return released
	}
	out.Saved = released.Saved
	return out
}

func (a *argoCD) Send(ctx context.Context, c Cluster, it *object.Item) object.Outcome {
	if it.Malformed || it.Name == "" && it.Manifest.GetGenerateName() == "" {
		return c.CreateAsWritten(ctx, it, argoPatches)
	}
	a.mark(it)
	return a.sendMarked(ctx, c, it)
}

func (a *argoCD) sendMarked(ctx context.Context, c Cluster, it *object.Item) object.Outcome {
	asks := func(option string) bool {
		return hasOption(it.Manifest, option) || it.Current != nil && hasOption(it.Current, option)
	}
	switch {
	case asks("Replace=true"):
		return a.replace(ctx, c, it, asks("Force=true"))
	case it.Manifest.GetName() == "":
		return c.Refuse(it, "kubectl apply needs a name, and cannot use generateName; Argo CD names only a hook")
	case hasOption(it.Manifest, "ServerSideApply=true") && !hasOption(it.Manifest, "ServerSideApply=false"):
		return a.applyServerSide(ctx, c, it)
	}
	operation := it.Operation()
	reconciled, sent := reconcileRBAC(ctx, c, it)
	if sent && !reconciled.Admitted() {
		return reconciled
	}
	out := kubectl{argoPatches}.Send(ctx, c, it)
	if sent { // the two are one change to a person
		out.Operation, out.Unchanged, out.Remarks = operation, false, append(reconciled.Remarks, out.Remarks...)
	}
	if asks("Force=true") && it.Current != nil && out.Refused && out.Answer != nil && (apierrors.IsInvalid(out.Answer.Err()) || apierrors.IsConflict(out.Answer.Err())) {
		return createAnew(ctx, c, it, argoPatches, "it cannot be updated and its sync options allow force")
	}
	return out
}

func (*argoCD) replace(ctx context.Context, c Cluster, it *object.Item, force bool) object.Outcome {
	switch by := argoItself; {
	case it.Current == nil:
		if by.FieldValidation = strict; hasOption(it.Manifest, "Validate=false") {
			by.FieldValidation = metav1.FieldValidationIgnore
		}
		return c.Create(ctx, it, by)
	case force && it.Role() != object.Definition && !it.Is(object.NamespaceKind):
		return createAnew(ctx, c, it, by, "its sync options ask to replace it with force")
	default:
		return c.Replace(ctx, it, by)
	}
}

func createAnew(ctx context.Context, c Cluster, it *object.Item, by Sender, why string) object.Outcome {
	out := c.Delete(ctx, it)
	if out.Admitted() {
		out = c.Create(ctx, it, by)
		out.Note("Argo CD would delete the stored object first, since " + why)
	}
	return out
}

// applyServerSide first takes over the fields of a plain kubectl apply.
func (*argoCD) applyServerSide(ctx context.Context, c Cluster, it *object.Item) object.Outcome {
	if it.Current != nil {
		patch, err := csaupgrade.UpgradeManagedFieldsPatch(it.Current, sets.New(Kubectl.Sender().Manager), argoApplies.Manager)
		if err != nil {
			return c.Refuse(it, err.Error())
		}
		if patch != nil {
			if out := c.Tidy(ctx, it, argoItself, patch); !out.Admitted() {
				return out
			}
		}
	}
	return kubectlSSA{argoApplies, pipeline.Force()}.Send(ctx, c, it)
}

// mark leaves a CRD alone, which Argo CD therefore never prunes.
func (a *argoCD) mark(it *object.Item) {
	if it.Role() == object.Definition {
		return
	}
	owner := strings.TrimPrefix(a.application.namespace+"_"+a.application.name, "_")
	id := fmt.Sprintf("%s:%s/%s:%s/%s", owner, it.GVK.Group, it.Kind, cmp.Or(it.Namespace, a.Namespace), it.Name)
	it.Manifest.SetAnnotations(with(it.Manifest.GetAnnotations(), map[string]string{trackingAnnotation: id}))
}

// applicationOf returns nothing for an object that only has a copy of another's annotation.
func applicationOf(o *object.Given, stored *unstructured.Unstructured) release {
	owner, rest, _ := strings.Cut(stored.GetAnnotations()[trackingAnnotation], ":")
	if !strings.HasPrefix(rest, o.GVK.Group+"/"+o.Kind+":"+stored.GetNamespace()) || !strings.HasSuffix(rest, "/"+o.Name) {
		return release{}
	}
	if namespace, name, qualified := strings.Cut(owner, "_"); qualified {
		return release{namespace, name}
	}
	return release{name: owner}
}

func hasOption(obj *unstructured.Unstructured, option string) bool {
	return slices.Contains(listed(obj.GetAnnotations()[argoPrefix+"sync-options"]), option)
}

// listed splits an annotation at its commas.
func listed(text string) []string {
	words := strings.Split(text, ",")
	for i := range words {
		words[i] = strings.TrimSpace(words[i])
	}
	return words
}
