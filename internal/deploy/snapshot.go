package deploy

import (
	"context"
	"errors"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/internal/deploy/client"
	"github.com/admitsim/admitsim/internal/deploy/object"
	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/snapshotfile"
	"github.com/admitsim/admitsim/internal/manifest/source"
	"github.com/admitsim/admitsim/internal/output/safefile"
	"github.com/admitsim/admitsim/internal/trace"
	"github.com/admitsim/admitsim/pipeline"
)

// This file is what a check takes from a pipeline.Snapshot among the server's options. The
// snapshot's objects are in every cluster already, and few of them are ever read here.

// passOverSnapshot takes the snapshot's own objects out of the inputs, if its file lies among them.
func (c *Check) passOverSnapshot() {
	if c.settings.Snapshot == nil {
		return
	}
	i := slices.IndexFunc(c.given, func(o *object.Given) bool { return o.APIVersion == snapshotfile.APIVersion })
	if i >= 0 && safefile.Same(c.given[i].Position.File, c.settings.Snapshot.Position.File) {
		file := c.given[i].Position.File
		c.given = slices.DeleteFunc(c.given, func(o *object.Given) bool { return o.Position.File == file })
		c.notef("passed over %s, which is the snapshot", file)
	}
}

// deployCounterparts makes the snapshot's namesake of each input its old object, unless it has another.
func (c *Check) deployCounterparts() error {
	var errs []error
	for _, o := range c.inputs {
		if c.deployed.find(o) != nil {
			continue
		}
		old, err := c.counterpart(o)
		if errs = append(errs, err); old != nil {
			c.deployed[old.Identity()] = old
		}
	}
	return errors.Join(errs...)
}

// counterpart returns the snapshot's namesake of an object, or nil.
func (c *Check) counterpart(o *object.Given) (*object.Given, error) {
	snapshot, kind := c.settings.Snapshot, o.GVK.GroupKind()
	if snapshot == nil {
		return nil, nil
	}
	outline, found := snapshot.Find(kind, o.Home, o.Name)
	if !found {
		outline, found = snapshot.Find(kind, "", o.Name)
	}
	if !found {
		return nil, nil
	}
	doc, err := outline.Document()
	if err != nil {
		return nil, err
	}
	stored := c.atHand(doc)[0]
	if stored.Home, stored.Exported = stored.Namespace, stored.IsExport(); !stored.Exported { // as a CRD that was rebuilt from OpenAPI
		return nil, nil
	}
	return stored, nil
}

// atHand is read for the snapshot's documents.
func (c *Check) atHand(docs ...*manifest.Document) []*object.Given {
	objects, _ := c.read(false, pipeline.Source(source.Of(docs...))) // there may be none
	return objects
}

// OlderRelease returns the release of the snapshot's cluster, if that is older than any that admitsim has.
func (c *Check) OlderRelease() string {
	if snapshot := c.settings.Snapshot; snapshot != nil && snapshot.Older {
		return snapshot.Release
	}
	return ""
}

// unseen returns the fact that the cluster may hold an object which the snapshot did not read, or "".
func (c *Check) unseen(resource schema.GroupResource, it *object.Item) string {
	if snapshot := c.settings.Snapshot; snapshot != nil && !c.settings.SkipUnread {
		if u, lacks := snapshot.Lacks(resource.String(), it.SentTo, it.Name); lacks {
			return apiserver.Unseen(u)
		}
	}
	return ""
}

// unlessUnseen takes back the denial of a create if the object may exist, and admission has nothing against
// its update. A quota, for one, has room for what it holds.
func (c *connection) unlessUnseen(ctx context.Context, out object.Outcome) object.Outcome {
	it := out.Item
	if out.Operation != object.Create || len(out.Violations) == 0 || c.isNew(it.Given) {
		return out
	}
	stage, fact := out.Violations[0].Stage, c.unseen(it.Resource.Scope.Resource.GroupResource(), it)
	if fact == "" || stage != pipeline.StageMutate && stage != pipeline.StageValidate {
		return out
	}
	defer c.forget(it)
	if update, err := c.admit(ctx, pipeline.Update(it.AtHome(), it.AtHome(), c.as(client.Anybody, pipeline.DryRun())...)); err == nil && !update.Allowed() {
		return out
	}
	return c.lacking(out, trace.NeedSnapshot, fact)
}
