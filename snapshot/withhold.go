package snapshot

import (
	"fmt"
	"maps"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/admitsim/admitsim/internal/manifest/snapshotfile"
	"github.com/admitsim/admitsim/internal/trace/secret"
	"github.com/admitsim/admitsim/pipeline"
)

// This file takes out of a counterpart the values that may be from a Secret, as Flux's variables may.

// eachString replaces each string in a decoded value with what change makes of it. A place is
// a path with no indexes, such as .spec.containers[].env[].value.
func eachString(value any, place string, change func(place, text string) string) any {
	switch value := value.(type) {
	case string:
		return change(place, value)
	case map[string]any:
		for key, child := range value {
			value[key] = eachString(child, place+"."+key, change)
		}
	case []any:
		for i, item := range value {
			value[i] = eachString(item, place+"[]", change)
		}
	}
	return value
}

// written is what the manifests of one object hold, and so is public already.
type written struct {
	values sets.Set[[2]string]
	// variable has the places where a client may put a value that is in no manifest.
	variable sets.Set[string]
}

func writtenIn(manifests []pipeline.Document) written {
	w := written{sets.New[[2]string](), sets.New[string]()}
	for _, doc := range manifests {
		eachString(doc.Object().Object, "", func(place, text string) string {
			if w.values.Insert([2]string{place, text}); strings.Contains(text, "${") || strings.HasPrefix(text, "ENC[") {
				w.variable.Insert(place)
			}
			return text
		})
	}
	return w
}

// isVariable also holds below a variable, which may stand for a whole map or list.
func (w written) isVariable(place string) bool {
	for end := len(place); end > 0; end = strings.LastIndexAny(place[:end], ".[") {
		if w.variable.Has(place[:end]) {
			return true
		}
	}
	return false
}

// longAnnotation is a length above which an annotation could be a tool's copy of a manifest, compressed or not.
const longAnnotation = 100

// tellingLength is the least of a value whose copy in a spec is no chance, as that of "true" or "TCP" would be.
const tellingLength = 8

// isName also holds for an item's name, which is in managedFields, and which a conflict depends on.
func isName(place string) bool {
	return place == ".metadata.name" || place == ".metadata.namespace" || strings.HasSuffix(place, "[].name")
}

// withhold changes a counterpart.
func (w written) withhold(obj *unstructured.Unstructured) {
	isConfigMap, taken := obj.GroupVersionKind().GroupKind() == schema.GroupKind{Kind: "ConfigMap"}, map[string]any{}
	take := func(place, text string) string {
		isData := isConfigMap && (strings.HasPrefix(place, ".data.") || strings.HasPrefix(place, ".binaryData."))
		if text == "" || w.values.Has([2]string{place, text}) || !isData && !isEnv(place) && (isName(place) || !w.isVariable(place)) {
			return text
		}
		taken[fmt.Sprint(len(taken))] = text
		return snapshotfile.Withheld
	}
	eachString(obj.Object, "", take)

	// kubectl needs the keys of its last manifest, to know which to remove.
	const lastApplied = ".metadata.annotations." + corev1.LastAppliedConfigAnnotation
	var last map[string]any
	if json.Unmarshal([]byte(obj.GetAnnotations()[corev1.LastAppliedConfigAnnotation]), &last) == nil {
		eachString(last, "", take)
	}
	long := maps.Clone(taken)
	maps.DeleteFunc(long, func(_ string, text any) bool { return len(text.(string)) < tellingLength })
	copies, tellingCopies := secret.Of(map[string]any{"stringData": taken}), secret.Of(map[string]any{"stringData": long})
	var takeCopy func(place, text string) string
	takeCopy = func(place, text string) string {
		_, key, isAnnotation := strings.Cut(place, "etadata.annotations.")
		switch {
		case place == lastApplied && last != nil:
			unstructured.RemoveNestedField(last, "metadata", "annotations", corev1.LastAppliedConfigAnnotation)
			data, _ := json.Marshal(eachString(last, "", takeCopy)) // it was JSON
			return string(data) + "\n"
		case w.values.Has([2]string{place, text}) || strings.HasPrefix(key, "meta.helm.sh/"): // which says whose it is
			return text
		case isAnnotation && len(text) > longAnnotation, (isAnnotation || strings.HasPrefix(place, ".status.")) && copies.Text(text) != text,
			strings.HasPrefix(place, ".spec.") && !isName(place) && tellingCopies.Text(text) != text:
			return snapshotfile.Withheld
		}
		return text
	}
	eachString(obj.Object, "", takeCopy)
}

// isEnv reports whether a place is an environment variable's value, in a Pod's template or in a custom resource.
func isEnv(place string) bool {
	place = strings.ToLower(place)
	return strings.HasSuffix(place, "env[].value") || strings.HasSuffix(place, "envvars[].value") || strings.Contains(place, ".env.")
}

// withholdValues goes through the counterparts of manifests. Configuration is kept whole, since every verdict
// rests on it. Of a ServiceAccount, admission needs only names.
func (t *taker) withholdValues(manifests []pipeline.Document, namespace string) {
	type identity struct {
		resource        schema.GroupResource
		namespace, name string
	}
	of := map[identity][]pipeline.Document{}
	for _, doc := range manifests {
		if q, ok := t.counterpart(doc, namespace); ok && (!q.resource.isConfiguration() || q.resource.name() == corev1.Resource("serviceaccounts")) {
			id := identity{q.resource.name(), q.namespace, q.name}
			of[id] = append(of[id], doc)
		}
	}
	for _, obj := range t.objects {
		resource, _ := t.header.ResourceOf(obj.GroupVersionKind())
		if docs := of[identity{resource, obj.GetNamespace(), obj.GetName()}]; docs != nil {
			writtenIn(docs).withhold(obj)
		}
	}
}
