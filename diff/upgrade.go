package diff

import (
	"context"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"github.com/admitsim/admitsim/internal/analysis/example"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/pipeline"
)

// This file asks the server whether it takes the new CRD in place of the old one.

// upgrade returns the request that the server refuses, if there is one, and its causes. An apply
// keeps what other managers own, such as an injected caBundle, and so can fail where an update does not.
func (p *pair) upgrade(ctx context.Context, old *definition) (Trial, []cause, error) {
	established := apiextensionsv1.CustomResourceDefinitionCondition{Type: apiextensionsv1.Established, Status: apiextensionsv1.ConditionTrue}
	exported := old.doc.Object().Object
	stored, edited := withoutServerFields(exported), withoutServerFields(p.new.doc.Object().Object)
	stored["status"] = map[string]any(mappingOf(apiextensionsv1.CustomResourceDefinitionStatus{
		AcceptedNames: old.Spec.Names, StoredVersions: old.storedVersions(),
		Conditions: []apiextensionsv1.CustomResourceDefinitionCondition{established},
	}))
	empty, err := pipeline.New()
	if err != nil {
		return Trial{}, nil, err
	}
	trial := Trial{Name: "update the CRD", Verb: verbUpdate}
	result, err := empty.Admit(ctx, pipeline.Update(sourceOf(stored), sourceOf(edited), pipeline.DryRun()))
	if manager := applierOf(old); err == nil && result.Allowed() && manager != "" {
		owners, _ := ownersPath.Get(exported)
		delete(edited, "status")
		trial = Trial{Name: "apply the CRD as " + manager, Verb: verbApply}
		result, err = empty.Admit(ctx, pipeline.Apply(sourceOf(example.With(stored, ownersPath, owners)), sourceOf(edited),
			pipeline.FieldManager(manager), pipeline.Force(), pipeline.DryRun()))
	}
	if err != nil {
		return Trial{}, nil, err
	}
	trial.New = answerOf(result)
	return trial, causesOf(result.Err()), nil
}

// applierOf returns the manager that deploys a CRD with server-side apply, or "".
func applierOf(d *definition) string {
	for _, owner := range d.ManagedFields {
		var owned fieldpath.Set
		isApply := owner.Operation == metav1.ManagedFieldsOperationApply && owner.FieldsV1 != nil
		if isApply && owned.FromJSON(owner.FieldsV1.GetRawReader()) == nil && owned.Has(fieldpath.MakePathOrDie("spec", "group")) {
			return owner.Manager
		}
	}
	return ""
}

// tryUpdate lets each cause of a refusal prove the change that it is about, or else be a finding of its own.
func (p *pair) tryUpdate(ctx context.Context) error {
	trial, causes, err := p.upgrade(ctx, p.old)
	p.isRefused = len(causes) > 0
	for _, cause := range causes {
		c := p.changeBehind(cause)
		if c == nil {
			c = p.add("crd", nil, nil, "the server refuses the new CRD as %s", map[string]string{verbUpdate: "an update of the old one", verbApply: "a server-side apply"}[trial.Verb]).is(Breaking, unaffected, unaffected)
			c.Subject = cause.field
		}
		c.Class, c.unserved, trial.Causes = worse(c.Class, Breaking), false, []string{cause.text}
		c.Proof = &Proof{Trials: []Trial{trial}}
	}
	return err
}

// replayDefinition puts the new CRD in place of one that was exported.
func (p *pair) replayDefinition(ctx context.Context, doc pipeline.Document) Replay {
	r := p.newReplay(doc)
	var trial Trial
	var causes []cause
	exported, err := newDefinition(doc, nil)
	if err == nil {
		trial, causes, err = p.upgrade(ctx, exported)
	}
	if err != nil {
		r.Class, r.Stored, r.Note = NotJudged, Unknown, pipeline.Problems(err)[0].Message
	}
	for _, cause := range causes {
		r.Class, r.Stored, r.Edit, r.EditRefused = Breaking, Restricted, trial.Name, append(r.EditRefused, cause.text)
	}
	return r
}

var storedVersionsPath = fieldref.Path{}.Child("status").Child("storedVersions")

func (p *pair) changeBehind(cause cause) *change {
	field, _ := fieldref.Parse(cause.field)
	for _, c := range p.changes {
		if c.Keyword == "scope" && cause.field == "spec.scope" || c.Keyword == "kind" && cause.field == "spec.names.kind" ||
			c.Keyword == "versions" && field.HasPrefix(storedVersionsPath) && strings.Contains(cause.text, `"`+c.Version+`"`) {
			return c
		}
	}
	return nil
}
