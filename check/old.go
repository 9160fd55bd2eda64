package check

import (
	"context"
	"errors"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/admitsim/admitsim/pipeline"
)

// deployed holds the old objects by kind and name, and then by namespace.
type deployed map[identity]map[string]*object

// indexOld sets c.old and c.deployed.
func (c *Check) indexOld(objects []*object) (err error) {
	for _, o := range objects {
		if o.exported = isExport(o.Object()); o.exported && o.Namespace == "" {
			o.namespace = "" // an export names its namespace if it has one
		}
	}
	c.old, err = unambiguous(objects)
	c.deployed = deployed{}
	for _, o := range c.old {
		if o.Name != "" {
			c.deployed.add(o)
		}
	}
	return err
}

func (d deployed) add(o *object) {
	name := identity{kind: o.kind.GroupKind(), name: o.Name}
	if d[name] == nil {
		d[name] = map[string]*object{}
	}
	d[name][o.namespace] = o
}

// isExport tells what a server returned from what a person wrote.
func isExport(obj *unstructured.Unstructured) bool {
	return obj.GetUID() != "" || obj.GetResourceVersion() != "" || obj.GetGeneration() != 0 ||
		text(obj.Object, "metadata", "creationTimestamp") != "" || len(obj.GetManagedFields()) > 0
}

func (d deployed) namesakes(o *object) map[string]*object {
	return d[identity{kind: o.kind.GroupKind(), name: o.Name}]
}

// find returns the object that o replaces, or nil.
func (d deployed) find(o *object) *object {
	if old := d.namesakes(o)[o.namespace]; old != nil {
		return old
	}
	return d.namesakes(o)[""]
}

// identity is the item's, with no namespace if its kind has none.
func (it *item) identity() identity { return identity{it.kind.GroupKind(), it.sentTo, it.Name} }

// versionsOfExports returns the resourceVersion that each export had in its own cluster.
func (c *Check) versionsOfExports() map[identity]string {
	versions := map[identity]string{}
	for _, o := range slices.Concat(c.config.loaded, c.old) {
		if o.mentions("resourceVersion") {
			versions[identity{o.kind.GroupKind(), o.Namespace, o.Name}] = o.Object().GetResourceVersion()
		}
	}
	return versions
}

// deployOld stores the exports among the old objects, and has the client deploy the manifests.
func (r *rehearsal) deployOld(ctx context.Context) error {
	r.earlier = true
	defer func() { r.earlier = false }()
	// Whatever order it took, and however many runs, the old objects are all there.
	rank := func(o *object) int {
		if o.role() == definition || o.kind.GroupKind() == namespaceKind {
			return 0
		}
		return 1
	}
	old := slices.SortedStableFunc(slices.Values(r.old), func(a, b *object) int { return rank(a) - rank(b) })
	live := r.liveObjects()
	manifests := slices.DeleteFunc(slices.Clone(old), func(o *object) bool { return o.exported || live(o) })
	exports := slices.DeleteFunc(old, func(o *object) bool { return !o.exported })

	waiting, err := r.keepExports(ctx, exports)
	if err != nil || len(manifests) == 0 {
		return err
	}
	r.forgetLoadedCopies(ctx, manifests)
	client := newClient(r.via)
	err = client.deploy(ctx, &deployment{rehearsal: r, take: func(out outcome) error {
		if problem := r.settle(ctx, out, client.sender()); problem != "" {
			r.findings = append(r.findings, Finding{Level: Warning, Topic: "input", Position: out.Position,
				Message: fmt.Sprintf("%s: %s %s %s", r.named("check.Old"), out.Kind, out.Name, problem)})
		}
		return nil
	}}, manifests)
	if err != nil {
		return err
	}
	_, err = r.keepExports(ctx, waiting)
	return err
}

// liveObjects tells the old manifests of which the cluster holds what a server really stored. Such
// a manifest only says what the client sent last, and is not deployed over that.
func (r *rehearsal) liveObjects() func(*object) bool {
	exports := map[identity]bool{}
	for _, o := range r.config.loaded {
		exports[o.identity()] = o.mentions(`"uid"`) && o.Object().GetUID() != ""
	}
	return func(o *object) bool {
		stored, _ := r.counterpart(o) // an error comes up again later
		return stored != nil || exports[o.identity()]
	}
}

// keepExports stores exports, and returns those whose CRD the cluster lacks.
func (r *rehearsal) keepExports(ctx context.Context, exports []*object) (unknown []*object, err error) {
	var errs []error
	inputs, ownerless := map[*object]*object{}, 0
	for _, o := range r.inputs {
		inputs[r.deployed.find(o)] = o
	}
	by := newClient(r.via).sender()
	for _, o := range exports {
		it, err := r.resolve(ctx, o)
		if errors.Is(err, pipeline.ErrUnknownKind) {
			unknown = append(unknown, o)
			continue
		} else if err != nil {
			errs = append(errs, o.problem(err))
			continue
		}
		export := o.Object()
		if export.SetNamespace(it.sentTo); len(export.GetManagedFields()) == 0 {
			export.SetManagedFields(it.presumedOwners(export, inputs[o], by))
			ownerless++
		}
		errs = append(errs, r.keep(ctx, it, export))
	}
	if ownerless > 0 && r.via != Kubectl {
		r.findings = append(r.findings, notef("%s: an export has no managedFields, so the client is taken to own its fields, "+
			"and no conflict can be found; export with --show-managed-fields", r.named("check.Old")))
	}
	return unknown, errors.Join(errs...)
}

// forgetLoadedCopies lets the client create an old manifest that is also loaded, so that nobody else owns its fields.
func (r *rehearsal) forgetLoadedCopies(ctx context.Context, manifests []*object) {
	loaded := map[identity]*object{}
	for _, o := range r.config.loaded {
		loaded[o.identity()] = o
	}
	for _, o := range manifests {
		if twin := loaded[o.identity()]; twin != nil && twin.equal(o) {
			if it, err := r.resolve(ctx, o); err == nil {
				r.forget(it)
			}
		}
	}
}

// settle follows the deployment of an old manifest, and says what went wrong with it, if anything did.
// One that is refused today may have been admitted at the time, so it is stored all the same.
func (r *rehearsal) settle(ctx context.Context, out outcome, by sender) (problem string) {
	it := out.item
	switch {
	case out.Verdict == Skipped || out.Operation == Delete:
		return ""
	case out.Verdict == Admitted:
	case it == nil || it.manifest == nil || r.exact && out.neverValid():
		return "cannot have been deployed: " + out.reason()
	default:
		it.manifest.SetManagedFields(it.owners(it.manifest.Object, by))
		if err := r.keep(ctx, it, it.manifest); err != nil {
			return "cannot have been deployed: " + out.reason()
		}
		problem = "is taken to be stored, though it could not be deployed today: " + out.reason()
	}
	if err := r.bindClaim(ctx, it); err != nil {
		return "cannot be bound: " + err.Error()
	}
	return problem
}

// neverValid reports whether a refusal does not depend on what the cluster holds.
func (out outcome) neverValid() bool {
	return slices.ContainsFunc(out.Violations, func(v pipeline.Violation) bool {
		invalid := v.Stage == pipeline.StagePrune || v.Stage == pipeline.StageOpenAPI
		return v.Stage == StageClient || invalid && !out.item.resource.Custom
	})
}

// reason returns the first thing that an outcome has to say.
func (out outcome) reason() string { return out.Findings[0].Message }

// bindClaim gives a PersistentVolumeClaim its volume, as a working cluster does.
func (r *rehearsal) bindClaim(ctx context.Context, it *item) error {
	if it.kind.GroupKind() != claimKind {
		return nil
	}
	if err := r.reread(ctx, it); err != nil || it.current == nil {
		return err
	}
	claim := it.current
	spec, _ := claim.Object["spec"].(map[string]any)
	if text(spec, "volumeName") == "" {
		spec["volumeName"] = "pvc-" + string(claim.GetUID())
	}
	requests, _, _ := unstructured.NestedFieldNoCopy(spec, "resources", "requests")
	claim.Object["status"] = map[string]any{"phase": string(corev1.ClaimBound), "accessModes": spec["accessModes"], "capacity": requests}
	return r.keep(ctx, it, claim)
}
