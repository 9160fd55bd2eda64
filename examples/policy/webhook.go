package policy

import (
	"encoding/json"
	"net/http"
	"strings"

	admissionv1 "k8s.io/api/admission/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const registry = "registry.example.com/"

// ValidateImages is a webhook that refuses an App whose image is from another registry.
func ValidateImages(w http.ResponseWriter, r *http.Request) {
	var (
		review admissionv1.AdmissionReview
		app    struct{ Spec struct{ Image string } }
	)
	if json.NewDecoder(r.Body).Decode(&review) != nil || review.Request == nil || json.Unmarshal(review.Request.Object.Raw, &app) != nil {
		http.Error(w, "the body is no review of an App", http.StatusBadRequest)
		return
	}
	response := &admissionv1.AdmissionResponse{UID: review.Request.UID, Allowed: strings.HasPrefix(app.Spec.Image, registry)}
	if !response.Allowed {
		response.Result = &metav1.Status{Code: http.StatusForbidden, Message: "images must come from " + registry}
	} else if strings.HasSuffix(app.Spec.Image, ":latest") {
		response.Warnings = []string{"the tag latest can change under you"}
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(admissionv1.AdmissionReview{TypeMeta: review.TypeMeta, Response: response}) // the server has hung up
}
