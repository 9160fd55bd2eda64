package api

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apiserver/pkg/endpoints"
	"k8s.io/apiserver/pkg/endpoints/handlers/responsewriters"
	"k8s.io/apiserver/pkg/registry/rest"
	"k8s.io/apiserver/pkg/warning"

	"github.com/admitsim/admitsim/internal/upstream"
	"github.com/admitsim/admitsim/internal/upstream/older"
)

// This file is where package older takes hold of a request.

// inRelease reports whether the lifecycle of a registry's kind has it served in the current release.
func (v *Version) inRelease(registry rest.Storage) bool {
	kind, _ := endpoints.GetResourceKind(v.GroupVersion, registry, v.Scheme) // complete reports these errors
	example, _ := v.Scheme.New(kind)
	release := int(upstream.Current())
	if dated, ok := example.(interface{ APILifecycleIntroduced() (int, int) }); ok {
		if _, minor := dated.APILifecycleIntroduced(); release < minor {
			return false
		}
	}
	if dated, ok := example.(interface{ APILifecycleRemoved() (int, int) }); ok {
		_, minor := dated.APILifecycleRemoved()
		return release < minor
	}
	return true
}

// asOlder returns a handler that has an older release's warnings, and its ways with a patch.
func (r *Resource) asOlder(handler http.HandlerFunc) http.HandlerFunc {
	if !older.Any() {
		return handler
	}
	return func(w http.ResponseWriter, req *http.Request) {
		if !r.Custom {
			req = req.WithContext(warning.WithWarningRecorder(req.Context(), olderWarnings{req.Context()}))
		}
		if req.Method != http.MethodPatch {
			handler(w, req)
			return
		}
		patch, err := io.ReadAll(req.Body) // which observeBody has cut short
		mediaType, _, _ := strings.Cut(req.Header.Get("Content-Type"), ";")
		if fields, ok := r.Scope.Serializer.(*olderFields); ok && err == nil && mediaType == string(types.StrategicMergePatchType) {
			patch, err = stripPatch(req, fields, patch)
		}
		if err != nil {
			responsewriters.ErrorNegotiated(err, r.Scope.Serializer, r.Scope.Kind.GroupVersion(), w, req)
			return
		}
		req.Body = io.NopCloser(bytes.NewReader(patch))
		handler(&olderPatchErrors{ResponseWriter: w, patch: patch, isApply: mediaType == string(types.ApplyYAMLPatchType)}, req)
	}
}

// stripPatch stands in for the decoder, which the result of a strategic merge never meets.
func stripPatch(req *http.Request, fields *olderFields, patch []byte) ([]byte, error) {
	if !json.Valid(patch) {
		return patch, nil
	}
	stripped, complaints := fields.strip(patch)
	switch directive := req.URL.Query().Get("fieldValidation"); {
	case len(complaints) == 0 || directive == metav1.FieldValidationIgnore:
	case directive == metav1.FieldValidationStrict:
		var decoded map[string]any
		_ = utiljson.Unmarshal(patch, &decoded) // it has fields, so it is an object
		return nil, apierrors.NewInvalid(schema.GroupKind{}, "", field.ErrorList{
			field.Invalid(field.NewPath("patch"), fmt.Sprintf("%+v", decoded), runtime.NewStrictDecodingError(complaints).Error()),
		})
	default:
		for _, complaint := range complaints {
			warning.AddWarning(req.Context(), "", complaint.Error())
		}
	}
	return stripped, nil
}

type olderWarnings struct{ next context.Context }

func (w olderWarnings) AddWarning(agent, text string) {
	if text = older.Warning(text); text != "" {
		warning.AddWarning(w.next, agent, text)
	}
}

// olderPatchErrors rewords the Status of a bad request, which upstream writes in one piece.
type olderPatchErrors struct {
	http.ResponseWriter
	patch   []byte
	isApply bool
	code    int
}

func (w *olderPatchErrors) WriteHeader(code int) {
	w.code = code
	w.ResponseWriter.WriteHeader(code)
}

func (w *olderPatchErrors) Write(data []byte) (int, error) {
	var status metav1.Status
	if w.code != http.StatusBadRequest || json.Unmarshal(data, &status) != nil {
		return w.ResponseWriter.Write(data)
	}
	status.Message = older.PatchError(status.Message, w.isApply, utiljson.Unmarshal(w.patch, new(any)))
	return len(data), json.NewEncoder(w.ResponseWriter).Encode(status)
}
