package api

import (
	"context"
	"reflect"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/apiserver/pkg/admission"

	"github.com/admitsim/admitsim/internal/upstream/older"
)

// forgetful drops the managedFields of an update that the field manager could not read, as an
// older release does. Admission is the first thing that the object meets after the field manager.
type forgetful struct {
	admissionChain
	manager *managedfields.FieldManager
}

type admissionChain interface {
	admission.MutationInterface
	admission.ValidationInterface
}

func (r *Resource) olderAdmission(admit admission.Interface) admission.Interface {
	if chain, ok := admit.(admissionChain); ok && r.Scope.FieldManager != nil && older.ManagersSurviveErrors.Undone() {
		return forgetful{chain, r.Scope.FieldManager}
	}
	return admit
}

func (f forgetful) Admit(ctx context.Context, a admission.Attributes, o admission.ObjectInterfaces) error {
	if a.GetOperation() == admission.Update {
		obj, objErr := meta.Accessor(a.GetObject())
		old, oldErr := meta.Accessor(a.GetOldObject())
		// Today's field manager hides its error, and puts back the old managers.
		if objErr == nil && oldErr == nil && reflect.DeepEqual(obj.GetManagedFields(), old.GetManagedFields()) {
			if _, err := f.manager.Update(a.GetOldObject().DeepCopyObject(), a.GetObject().DeepCopyObject(), "admitsim"); err != nil {
				obj.SetManagedFields(nil)
			}
		}
	}
	return f.admissionChain.Admit(ctx, a, o)
}
