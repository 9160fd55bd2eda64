package diff

import (
	"context"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/admitsim/admitsim/internal/analysis/example"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/pipeline"
)

func (p *pair) newReplay(doc pipeline.Document) Replay {
	return Replay{
		CRD: p.name, APIVersion: doc.APIVersion, Kind: doc.Kind, Namespace: doc.Namespace, Name: doc.Name,
		Position: doc.Position, Class: Safe, Stored: Unaffected,
	}
}

// replay runs an exported object through both editions of its CRD.
func (p *pair) replay(ctx context.Context, doc pipeline.Document) Replay {
	r := p.newReplay(doc)
	name := schema.FromAPIVersionAndKind(doc.APIVersion, doc.Kind).Version
	before, after := p.old.served(name), p.new.served(name)
	switch {
	case before == nil:
		r.Class, r.Stored, r.Note = NotJudged, Unknown, "the old CRD does not serve "+doc.APIVersion
	case p.new == nil:
		r.Class, r.Stored, r.CreateRefused = DataLoss, Deleted, []string{"the CRD is removed"}
	case p.old.Spec.Scope != p.new.Spec.Scope || doc.Kind != p.new.Spec.Names.Kind:
		r.Class, r.Stored, r.Note = DataLoss, Deleted, "the scope or the kind changes, for which the CRD has to be deleted"
	case after == nil:
		r.Class, r.Stored, r.CreateRefused = Breaking, Unknown, []string{doc.APIVersion + " is no longer served"}
		r.Note = "export it in a version that both CRDs serve to see the rest"
	default:
		if err := r.run(ctx, doc.Object().Object, before, after); err != nil {
			r.Class, r.Stored, r.Note = worse(r.Class, NotJudged), Unknown, pipeline.Problems(err)[0].Message
		} else if p.convertsUnsafely(after) {
			r.Class, r.Note = worse(r.Class, NotJudged), "judged by the schema of "+name+" alone; the conversion webhook was not called"
		} else if removed := p.removedVersions(); len(removed) > 0 && hidesOwners(doc.Object()) {
			r.Class, r.Note = worse(r.Class, NotJudged), "every server-side apply fails if its managedFields name "+strings.Join(removed, " or ")+"; export it with --show-managed-fields"
		}
	}
	return r
}

// hidesOwners reports whether obj is from a cluster, and was printed without its managedFields.
func hidesOwners(obj *unstructured.Unstructured) bool {
	return (obj.GetUID() != "" || obj.GetResourceVersion() != "") && len(obj.GetManagedFields()) == 0
}

// convertsUnsafely reports whether a webhook stands between v and a change that may matter.
func (p *pair) convertsUnsafely(v *version) bool {
	converted := p.old.hasWebhook() && p.old.storage.Name != v.Name || p.new.hasWebhook() && !v.Storage
	return converted && slices.ContainsFunc(p.changes, func(f *change) bool {
		return f.Class != Safe && !f.awaitsObjects && slices.Contains([]string{"", p.old.storage.Name, p.new.storage.Name}, f.Version) && f.Version != v.Name
	})
}

func (r *Replay) run(ctx context.Context, exported map[string]any, before, after *version) error {
	obj := withoutServerFields(exported)
	stored, err := before.roundTrip(obj)
	if err != nil {
		return err
	}
	read, err := after.roundTrip(stored)
	if err != nil {
		return err
	}
	for _, d := range fieldref.Diff(stored, read) {
		if d.Removed {
			r.Lost, r.Class = append(r.Lost, changeOf(d)), DataLoss
		} else {
			r.Defaulted = append(r.Defaulted, changeOf(d))
		}
	}
	if r.CreateRefused, err = newCauses(ctx, Trial{Verb: verbCreate, Object: obj}, before, after); err != nil {
		return err
	}
	owned := stored
	if owners, found := ownersPath.Get(exported); found {
		owned = example.With(stored, ownersPath, owners)
	}
	err = r.tryEdits(ctx, stored, owned, before, after)
	if len(r.CreateRefused) > 0 || r.Stored != Unaffected {
		r.Class = worse(r.Class, Breaking)
	}
	return err
}

var ownersPath = fieldref.Path{}.Child("metadata").Child("managedFields")

// tryEdits labels the object, by an update and by an apply, and then makes the nearest edit to each
// of its new faults. owned is the stored object with its managedFields.
func (r *Replay) tryEdits(ctx context.Context, stored, owned map[string]any, before, after *version) error {
	try := func(t Trial, ifRefused Outcome) (bool, error) {
		causes, err := newCauses(ctx, t, before, after)
		if len(causes) > 0 {
			r.Stored, r.Edit, r.EditRefused = ifRefused, t.Name, causes
		}
		return err != nil || r.Edit != "", err
	}
	if done, err := try(labelling(stored), Locked); done {
		return err
	}
	if done, err := try(applyingLabel(owned), Restricted); done {
		return err
	}
	oldStages, newStages, finder := before.checker(), after.checker(), before.examples()
	known := oldStages.Faults(ctx, stored, nil)
	for _, fault := range newStages.Faults(ctx, stored, nil) {
		if slices.ContainsFunc(known, func(f *field.Error) bool { return f.Field == fault.Field && f.Type == fault.Type }) {
			continue
		}
		r.Stored = Ratcheted
		looked := 0
		for path, edited := range finder.Nearby(stored, example.Locate(fault, stored)) {
			if looked++; looked > maxNearby {
				break
			}
			if len(oldStages.Faults(ctx, edited, stored)) > 0 || !slices.Contains(messages(newStages.Faults(ctx, edited, nil)), fault.Error()) {
				continue
			}
			edit := after.editing(path, stored, edited)
			if before.subresourceFor(path) != edit.Subresource {
				continue
			}
			if done, err := try(edit, Restricted); done {
				return err
			}
			break
		}
	}
	return nil
}

// newCauses returns why the new version refuses a request, if the old one admits it.
func newCauses(ctx context.Context, t Trial, before, after *version) (causes []string, err error) {
	var denials [2][]cause
	for i, v := range []*version{before, after} {
		server, err := v.pipeline()
		if err != nil {
			return nil, err
		}
		result, err := server.Admit(ctx, t.request())
		if err != nil {
			return nil, err
		}
		denials[i] = causesOf(result.Err())
	}
	if len(denials[0]) > 0 {
		return nil, nil
	}
	for _, cause := range denials[1] {
		causes = append(causes, cause.text)
	}
	return causes, nil
}
