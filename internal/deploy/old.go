package deploy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/admitsim/admitsim/internal/deploy/client"
	"github.com/admitsim/admitsim/internal/deploy/object"
	"github.com/admitsim/admitsim/internal/deploy/workload"
	"github.com/admitsim/admitsim/internal/manifest/snapshotfile"
	"github.com/admitsim/admitsim/internal/manifest/xrd"
	"github.com/admitsim/admitsim/pipeline"
)

// deployed holds the old objects.
type deployed map[object.Identity]*object.Given

// indexOld sets c.old and c.deployed.
func (c *Check) indexOld(objects []*object.Given) (err error) {
	for _, o := range objects {
		if o.Exported = o.IsExport(); o.Exported && o.Namespace == "" {
			o.Home = "" // an export names its namespace if it has one
		}
	}
	c.old, err = unambiguous(objects)
	c.deployed = deployed{}
	for _, o := range c.old {
		if o.Name != "" {
			c.deployed[o.Identity()] = o
		}
	}
	return err
}

// find returns the object that o replaces, or nil.
func (d deployed) find(o *object.Given) *object.Given {
	return cmp.Or(d[o.Identity()], d[o.Anywhere()])
}

// versionsOfExports returns the resourceVersion that each export had in its own cluster.
func (c *Check) versionsOfExports() map[object.Identity]string {
	versions := map[object.Identity]string{}
	for _, o := range slices.Concat(c.config.loaded, c.old) {
		if o.Mentions("resourceVersion") {
			versions[object.Identity{Kind: o.GVK.GroupKind(), Namespace: o.Namespace, Name: o.Name}] = o.Object().GetResourceVersion()
		}
	}
	return versions
}

// deployOld stores the exports among the old objects, and has the client deploy the manifests.
func (c *cluster) deployOld(ctx context.Context) error {
	ctx, conn := c.past(ctx)
	// Whatever order it took, and however many runs, the old objects are all there.
	isBase := func(o *object.Given) bool {
		return o.Role() == object.Definition || o.Is(xrd.Kind) || o.Is(object.NamespaceKind)
	}
	old := append(where(c.old, isBase), slices.DeleteFunc(slices.Clone(c.old), isBase)...)
	isOld := sets.New(old...)
	manifests := slices.DeleteFunc(slices.Clone(old), func(o *object.Given) bool { return o.Exported || c.isLive(o) })
	exports := slices.DeleteFunc(old, func(o *object.Given) bool { return !o.Exported })

	for _, o := range c.inputs { // what is stored already is stored again if it leaves something open
		if before := c.before(o); before != nil && c.successors[before] == o && !isOld.Has(before) &&
			(before.Mentions(snapshotfile.Withheld) || c.reading.ownership != client.Likely) {
			exports = append(exports, before)
		}
	}
	waiting, err := c.keepExports(ctx, exports)
	if err != nil || len(manifests) == 0 {
		return err
	}
	c.forgetLoadedCopies(ctx, manifests)
	by := c.program.New(c.Settings)
	err = c.deployParts(ctx, &earlier{run{connection: conn, take: func(out object.Outcome) error {
		if problem := c.settle(ctx, out, by.Sender()); problem != "" {
			c.Remarks = append(c.Remarks, object.Remark{Topic: "input", Position: out.Object.Position,
				Message: fmt.Sprintf("%s: %s %s %s", c.named("check.Old"), out.Object.Kind, out.Object.Name, problem)})
		}
		return nil
	}}}, manifests)
	if err != nil {
		return err
	}
	_, err = c.keepExports(ctx, waiting)
	return err
}

// isLive reports whether the cluster holds what a server really stored of an old manifest. Such
// a manifest only says what the client sent last, and is not deployed over that.
func (c *cluster) isLive(o *object.Given) bool {
	stored, _ := c.counterpart(o) // an error comes up again later
	loaded := c.config.loadedByName[o.Identity()]
	return stored != nil || loaded != nil && loaded.IsExport()
}

// keepExports stores exports, and returns those whose CRD the cluster lacks.
func (c *cluster) keepExports(ctx context.Context, exports []*object.Given) (unknown []*object.Given, err error) {
	var errs []error
	by := c.program.New(c.Settings).Sender()
	for _, o := range exports {
		it, err := c.Find(ctx, o)
		if errors.Is(err, pipeline.ErrUnknownKind) {
			unknown = append(unknown, o)
			continue
		} else if err != nil {
			errs = append(errs, o.Problem(err))
			continue
		}
		export := o.Object()
		if export.SetNamespace(it.SentTo); len(export.GetManagedFields()) == 0 {
			if manifest, owner := client.Presume(it, export, c.successors[o], by, c.reading.ownership); manifest != nil {
				export.SetManagedFields(owners(it, manifest, owner))
			}
		}
		errs = append(errs, c.keep(ctx, it, c.asRead(o, export)))
	}
	return unknown, errors.Join(errs...)
}

// forgetLoadedCopies lets the client create an old manifest that is also loaded, so that nobody else owns its fields.
func (c *cluster) forgetLoadedCopies(ctx context.Context, manifests []*object.Given) {
	for _, o := range manifests {
		if twin := c.config.loadedByName[o.Identity()]; twin != nil && twin.Equal(o) {
			if it, err := c.Find(ctx, o); err == nil {
				c.forget(it)
			}
		}
	}
}

// settle follows the deployment of an old manifest, and says what went wrong with it, if anything did.
// One that is refused today may have been admitted at the time, so it is stored all the same.
func (c *cluster) settle(ctx context.Context, out object.Outcome, by client.Sender) (problem string) {
	it := out.Item
	switch {
	case out.Skipped || out.Operation == object.Delete:
		return ""
	case out.Admitted():
	case it == nil || it.Manifest == nil || neverValid(out):
		return "cannot have been deployed: " + out.Reason()
	default:
		if err := c.keepManifest(ctx, it, by); err != nil {
			return "cannot have been deployed: " + out.Reason()
		}
		problem = "is taken to be stored, though it could not be deployed today: " + out.Reason()
	}
	if err := c.bindClaim(ctx, it); err != nil {
		return "cannot be bound: " + err.Error()
	}
	return problem
}

// neverValid reports whether a refusal does not depend on what the cluster holds.
func neverValid(out object.Outcome) bool {
	return slices.ContainsFunc(out.Violations, func(v pipeline.Violation) bool {
		invalid := v.Stage == pipeline.StagePrune || v.Stage == pipeline.StageOpenAPI
		return v.Stage == object.StageClient || invalid && !out.Item.Resource.Custom
	})
}

// bindClaim gives a PersistentVolumeClaim its volume, as a working cluster does.
func (c *cluster) bindClaim(ctx context.Context, it *object.Item) error {
	if !it.Is(object.ClaimKind) || it.Name == "" {
		return nil
	}
	return workload.Finish(c.inside(ctx), it.Resource, it.SentTo, it.Name)
}
