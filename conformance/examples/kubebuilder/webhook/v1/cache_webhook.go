// Package v1 holds the webhooks of Cache.
package v1

import (
	"context"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/validation/field"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	storev1 "github.com/admitsim/admitsim/conformance/examples/kubebuilder/api/v1"
)

// DefaultImage is what a Cache runs if it names no image.
const DefaultImage = "memcached:1.6"

// SetupCacheWebhookWithManager registers the defaulter, the validator and the conversion.
func SetupCacheWebhookWithManager(mgr ctrl.Manager) error {
	return ctrl.NewWebhookManagedBy(mgr, &storev1.Cache{}).WithDefaulter(defaulter{}).WithValidator(validator{}).Complete()
}

// +kubebuilder:webhook:path=/mutate-store-example-com-v1-cache,mutating=true,failurePolicy=fail,sideEffects=None,groups=store.example.com,resources=caches,verbs=create;update,versions=v1,name=mcache-v1.kb.io,admissionReviewVersions=v1

type defaulter struct{}

// Default has the bug that the example finds. It chooses a topology on an update too,
// and the CRD says that a topology never changes.
func (defaulter) Default(_ context.Context, cache *storev1.Cache) error {
	if cache.Spec.Image == "" {
		cache.Spec.Image = DefaultImage
	}
	if cache.Spec.Size > 3 {
		cache.Spec.Topology = "Sharded"
	} else if cache.Spec.Topology == "" {
		cache.Spec.Topology = "Single"
	}
	return nil
}

// +kubebuilder:webhook:path=/validate-store-example-com-v1-cache,mutating=false,failurePolicy=fail,sideEffects=None,groups=store.example.com,resources=caches,verbs=create;update,versions=v1,name=vcache-v1.kb.io,admissionReviewVersions=v1

type validator struct{}

func (validator) ValidateCreate(_ context.Context, cache *storev1.Cache) (admission.Warnings, error) {
	if strings.HasSuffix(cache.Spec.Image, ":latest") {
		return nil, apierrors.NewInvalid(storev1.GroupVersion.WithKind("Cache").GroupKind(), cache.Name, field.ErrorList{
			field.Invalid(field.NewPath("spec", "image"), cache.Spec.Image, "must name a version"),
		})
	}
	return nil, nil
}

func (v validator) ValidateUpdate(ctx context.Context, old, cache *storev1.Cache) (admission.Warnings, error) {
	warnings, err := v.ValidateCreate(ctx, cache)
	if cache.Spec.Size < old.Spec.Size {
		warnings = append(warnings, "a smaller cache loses keys")
	}
	return warnings, err
}

func (validator) ValidateDelete(context.Context, *storev1.Cache) (admission.Warnings, error) {
	return nil, nil
}
