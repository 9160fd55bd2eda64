package check

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	corev1 "k8s.io/api/core/v1"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"

	"github.com/admitsim/admitsim/internal/apiserver/kinds/basic"
	"github.com/admitsim/admitsim/internal/output/spelling"
	"github.com/admitsim/admitsim/pipeline"
)

// findSlips looks among the inputs for what is likely a mistake, though the server has nothing against it.
func (c *Check) findSlips() {
	c.copies, c.meantNamespaces = map[*object]*object{}, map[string]string{}
	firsts := map[identity]*object{}
	for _, o := range c.inputs {
		if o.Name == "" || o.mentions(hookAnnotation) { // a hook often stands in for an object that comes later
			continue
		}
		if first := firsts[o.identity()]; first == nil {
			firsts[o.identity()] = o
		} else if c.via != "" || !first.equal(o) {
			c.copies[o] = first
		}
	}
	if c.strictNamespaces || c.settings.AssumesNamespace != nil {
		return
	}
	known := namespacesAmong(slices.Concat(c.config.loaded, c.old, c.inputs))
	for _, name := range basic.SystemNamespaces {
		known[name] = true
	}
	names := slices.Collect(maps.Keys(known))
	for _, o := range c.inputs {
		if _, done := c.meantNamespaces[o.namespace]; done || known[o.namespace] {
			continue
		}
		meant, _ := spelling.Closest(o.namespace, names)
		if strings.TrimRightFunc(meant, unicode.IsDigit) == strings.TrimRightFunc(o.namespace, unicode.IsDigit) {
			meant = "" // tenant-2 is no misspelling of tenant-1
		}
		c.meantNamespaces[o.namespace] = meant
	}
}

// namespacesAmong returns the names of the Namespaces among objects.
func namespacesAmong(objects []*object) map[string]bool {
	names := map[string]bool{}
	for _, o := range objects {
		if o.kind.GroupKind() == namespaceKind {
			names[o.Name] = true
		}
	}
	return names
}

// addWarnings adds those that hold with a client and without.
func (c *Check) addWarnings(out *outcome) {
	o := out.object
	if out.item == nil {
		return
	}
	if c.via != Flux { // which refuses both
		for _, repeated := range o.doc.RepeatedKeys() {
			out.warn(pipeline.Position(repeated.Position), repeated.Err.Error()+", and the client takes the last")
		}
		if first := c.copies[o]; first != nil {
			out.warn(o.Position, fmt.Sprintf("the %s at %s has the same name, and a cluster can hold only one of them", o.Kind, first.Position))
		}
	}
	if meant := c.meantNamespaces[out.Namespace]; meant != "" {
		out.warn(o.Locate("metadata.namespace"), fmt.Sprintf("the namespace %s is assumed to exist, with no labels; did you mean %s? See %s",
			out.Namespace, meant, c.named("check.StrictNamespaces")))
	}
	if o.Namespace == "" && len(c.deployed.namesakes(o)) > 0 && c.deployed.find(o) == nil { // as charts render it
		out.warn(o.Position, fmt.Sprintf("judged as new, because %s has a %s of this name only in other namespaces than %s; see %s",
			c.named("check.Old"), o.Kind, o.namespace, c.named("check.Namespace")))
	}
}

// warnOfDroppedLabels is for a Namespace that replaces a loaded one, and so switches off what selects it by its labels.
func (c *Check) warnOfDroppedLabels(out *outcome) {
	o := out.object
	loaded := c.config.loadedNamespaces[o.Name]
	if o.kind.GroupKind() != namespaceKind || loaded == nil || out.Verdict != Admitted {
		return
	}
	kept := out.answer.Object().GetLabels()
	var dropped []string
	for key, value := range loaded.Object().GetLabels() {
		if _, stays := kept[key]; !stays && key != corev1.LabelMetadataName {
			dropped = append(dropped, key+"="+value)
		}
	}
	if slices.Sort(dropped); len(dropped) > 0 {
		out.warn(o.Locate("metadata.labels"), fmt.Sprintf("the other objects are judged without these labels of the Namespace at %s: %s. "+
			"A client keeps the labels that others own; see %s", loaded.Position, strings.Join(dropped, ", "), c.named("check.Via")))
	}
}

// warnOfClients says where a common client would get another answer. Few objects have what it
// takes, and only those are sent again.
func (c *Check) warnOfClients(ctx context.Context, out *outcome) {
	o, old := out.object, c.deployed.find(out.object)
	warn := func(who, what string) {
		out.warn(o.Position, fmt.Sprintf("%s would %s; see %s", who, what, c.named("check.Via")))
	}
	compare := func(who string, other client) {
		if out.item.malformed || o.Name == "" {
			return
		}
		switch second := c.alone(ctx, o, other); {
		case second.refused && out.Verdict == Admitted:
			warn(who, "be refused: "+second.reason())
		case second.Verdict == Admitted && out.refused:
			warn(who, "succeed")
		}
	}
	const apply, serverSide = "kubectl apply", "server-side apply, as by Helm 4 or Flux,"
	switch {
	case old != nil && old.exported: // it has shown who the client is
		if out.Verdict == Admitted && o.mentions("resourceVersion") && o.Object().GetResourceVersion() != old.Object().GetResourceVersion() {
			compare(apply, kubectl{})
		}
	case out.refused:
		if o.hasNulls() {
			compare(apply+", which leaves out nulls,", kubectl{})
		}
	case o.Name == "":
		if !createdAnew(o) {
			warn("every client but Helm 3", "refuse it, for it has no name")
		}
	default:
		if err := fitsAnnotation(o); err != nil {
			warn(apply, "be refused, since it copies the object into its last-applied annotation: "+err.Error())
		}
		if custom := out.item.resource.Custom; custom && o.hasNulls() || !custom && o.role() != definition && repeatsAKey(o.Object().Object) {
			compare(serverSide, kubectlSSA{})
		}
	}
}

func (o *object) hasNulls() bool { return bytes.Contains(o.doc.JSON(), []byte(":null")) }

func fitsAnnotation(o *object) error {
	if len(o.doc.JSON()) < apivalidation.TotalAnnotationSizeLimitB/8 { // it fits, however much is escaped
		return nil
	}
	manifest := o.Object()
	recordManifest(manifest)
	return apivalidation.ValidateAnnotationsSize(manifest.GetAnnotations())
}

// listKeys are the fields by which the lists of the built-in kinds are keyed, where a create lets a key repeat.
var listKeys = []string{"name", "containerPort", "port", "ip"}

// repeatsAKey reports whether a value has a list with two elements that are the same, or agree in one of listKeys.
func repeatsAKey(value any) bool {
	switch value := value.(type) {
	case map[string]any:
		for name, child := range value {
			if repeatsAKey(child) || name == "finalizers" && repeatsAnElement(child) {
				return true
			}
		}
	case []any:
		for _, key := range listKeys {
			var keys []any
			for _, element := range value {
				if fields, _ := element.(map[string]any); fields[key] != nil {
					keys = append(keys, fields[key])
				}
			}
			if repeatsAnElement(keys) {
				return true
			}
		}
		return slices.ContainsFunc(value, repeatsAKey)
	}
	return false
}

func repeatsAnElement(list any) bool {
	elements, _ := list.([]any)
	if len(elements) < 2 {
		return false
	}
	seen := map[string]bool{}
	for _, element := range elements {
		seen[fmt.Sprint(element)] = true
	}
	return len(seen) < len(elements)
}
