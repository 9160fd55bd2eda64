package maporder

import (
	"testing"

	"github.com/stretchr/testify/assert"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

func TestOnlyTheEntriesOfOneMapChangePlaces(t *testing.T) {
	spec, labels := field.NewPath("spec"), field.NewPath("metadata", "labels")
	want := field.ErrorList{
		field.Required(spec.Child("z"), ""),
		field.Invalid(labels, "a b", "bad"),
		field.Invalid(labels, "c d", "bad"),
		field.Required(spec.Child("m").Key("a").Child("n").Key("x"), ""),
		field.Required(spec.Child("m").Key("a").Child("n").Key("y"), ""),
		field.Required(spec.Child("m").Key("b"), ""),
		field.Required(spec.Child("list").Index(10), ""),
		field.Required(spec.Child("list").Index(2), ""),
		field.Required(spec.Child("a"), ""),
	}
	errs := field.ErrorList{want[0], want[2], want[1], want[5], want[4], want[3], want[6], want[7], want[8]}
	statusOf := func(errs field.ErrorList) metav1.Status {
		return apierrors.NewInvalid(metav1.SchemeGroupVersion.WithKind("Thing").GroupKind(), "a", errs).ErrStatus
	}

	status := statusOf(errs)
	Status(&status)
	assert.Equal(t, statusOf(want), status)
	Errors(errs)
	assert.Equal(t, want, errs)
}
