package deploy

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/admitsim/admitsim/internal/apiserver/kinds/basic"
	"github.com/admitsim/admitsim/internal/deploy/client"
	"github.com/admitsim/admitsim/internal/deploy/object"
	"github.com/admitsim/admitsim/internal/output/spelling"
	"github.com/admitsim/admitsim/pipeline"
)

// findSlips looks among the inputs for what is likely a mistake, though the server has nothing against it.
func (c *Check) findSlips() {
	c.meantNamespaces, c.oldNames = map[string]string{}, sets.New[object.Identity]()
	for _, old := range c.deployed {
		c.oldNames.Insert(old.Anywhere())
	}
	firsts := map[object.Identity]*object.Given{}
	for _, o := range c.inputs {
		if o.Name == "" || client.IsHook(o) { // a hook often stands in for an object that comes later
			continue
		}
		if first := firsts[o.Identity()]; first == nil || first.Part != o.Part {
			firsts[o.Identity()] = o
		} else if c.Via != "" || !first.Equal(o) {
			o.CopyOf = first
		}
	}
	if c.StrictNamespaces || c.settings.AssumesNamespace != nil {
		return
	}
	known := namespacesAmong(slices.Concat(c.config.loaded, c.old, c.inputs))
	for _, name := range basic.SystemNamespaces {
		known[name] = true
	}
	closest := spelling.Among(slices.Collect(maps.Keys(known)))
	for _, o := range c.inputs {
		if _, done := c.meantNamespaces[o.Home]; done || known[o.Home] {
			continue
		}
		meant, _ := closest(o.Home)
		if strings.TrimRightFunc(meant, unicode.IsDigit) == strings.TrimRightFunc(o.Home, unicode.IsDigit) {
			meant = "" // tenant-2 is no misspelling of tenant-1
		}
		c.meantNamespaces[o.Home] = meant
	}
}

// namespacesAmong returns the names of the Namespaces among objects.
func namespacesAmong(objects []*object.Given) map[string]bool {
	names := map[string]bool{}
	for _, o := range objects {
		if o.Is(object.NamespaceKind) {
			names[o.Name] = true
		}
	}
	return names
}

// addWarnings adds those that hold with a client and without.
func (c *Check) addWarnings(out *object.Outcome) {
	o := out.Object
	if out.Item == nil {
		return
	}
	if !c.program.RefusesRepeats {
		for _, repeated := range o.Doc.RepeatedKeys() {
			out.Warn(pipeline.Position(repeated.Position), repeated.Err.Error()+", and the client takes the last")
		}
		if first := o.CopyOf; first != nil {
			out.Warn(o.Position, fmt.Sprintf("the %s at %s has the same name, and a cluster can hold only one of them", o.Kind, first.Position))
		}
	}
	if meant := c.meantNamespaces[out.Namespace]; meant != "" {
		out.Warn(o.Locate("metadata.namespace"), fmt.Sprintf("the namespace %s is assumed to exist, with no labels; did you mean %s? See %s",
			out.Namespace, meant, c.named("check.StrictNamespaces")))
	}
	if o.Namespace == "" && c.oldNames.Has(o.Anywhere()) && c.deployed.find(o) == nil { // as charts render it
		out.Warn(o.Position, fmt.Sprintf("judged as new, because %s has a %s of this name only in other namespaces than %s; see %s",
			c.named("check.Old"), o.Kind, o.Home, c.named("check.Namespace")))
	}
}

// warnOfContents says what goes with a CRD or a Namespace that is deleted.
func (c *Check) warnOfContents(out *object.Outcome) {
	o := out.Object
	what, goes := "everything in it", func(other *object.Given) bool { return other.Home == o.Name }
	switch {
	case !out.Admitted():
		return
	case o.Role() == object.Definition:
		kind := object.KindDefinedBy(o.Object().Object)
		what, goes = "every "+kind.Kind+" in the cluster", func(other *object.Given) bool { return other.Is(kind) }
	case !o.Is(object.NamespaceKind):
		return
	}
	known := slices.Concat(c.inputs, c.config.loaded, c.old)
	if i := slices.IndexFunc(known, goes); i >= 0 {
		what += fmt.Sprintf(", such as the %s %s at %s", known[i].Kind, known[i].Name, known[i].Position)
	}
	out.Warn(o.Position, "deleting it also deletes "+what)
}

// warnOfDroppedLabels is for a Namespace that replaces a loaded one, and so switches off what selects it by its labels.
func (c *Check) warnOfDroppedLabels(out *object.Outcome) {
	o := out.Object
	loaded := c.config.loadedByName[o.Identity()]
	if !o.Is(object.NamespaceKind) || loaded == nil || !out.Admitted() {
		return
	}
	kept := out.Answer.Object().GetLabels()
	var dropped []string
	for key, value := range loaded.Object().GetLabels() {
		if _, stays := kept[key]; !stays && key != corev1.LabelMetadataName {
			dropped = append(dropped, key+"="+value)
		}
	}
	if slices.Sort(dropped); len(dropped) > 0 {
		out.Warn(o.Locate("metadata.labels"), fmt.Sprintf("the other objects are judged without these labels of the Namespace at %s: %s. "+
			"A client keeps the labels that others own; see %s", loaded.Position, strings.Join(dropped, ", "), c.named("check.Via")))
	}
}

// warnOfClients says where a common client would get another answer. Few objects have what it
// takes, and only those are sent again.
func (c *Check) warnOfClients(ctx context.Context, out *object.Outcome) {
	o, old := out.Object, c.deployed.find(out.Object)
	warn := func(who, what string) {
		out.Warn(o.Position, fmt.Sprintf("%s would %s; see %s", who, what, c.named("check.Via")))
	}
	compare := func(who string, other client.Client) {
		if out.Item.Malformed || o.Name == "" {
			return
		}
		switch second := c.alone(ctx, o, known{other}); {
		case second.Refused && out.Admitted():
			warn(who, "be refused: "+second.Reason())
		case second.Admitted() && out.Refused:
			warn(who, "succeed")
		}
	}
	const apply, serverSide = "kubectl apply", "server-side apply, as by Helm 4 or Flux,"
	switch {
	case old != nil && old.Exported: // it has shown who the client is
		if out.Admitted() && o.Mentions("resourceVersion") && o.Object().GetResourceVersion() != old.Object().GetResourceVersion() {
			compare(apply, client.Kubectl)
		}
	case out.Refused:
		if hasNulls(o) {
			compare(apply+", which leaves out nulls,", client.Kubectl)
		}
	case o.Name == "":
		if !client.CreatedAnew(o) {
			warn("every client", "refuse it, for it has no name")
		}
	default:
		if err := client.FitsAnnotation(o); err != nil {
			warn(apply, "be refused, since it copies the object into its last-applied annotation: "+err.Error())
		}
		if custom := out.Item.Resource.Custom; c.longWay && old == nil || hasNulls(o) && (custom || old != nil) || !custom && o.Role() != object.Definition && repeatsAKey("", o.Object().Object) {
			compare(serverSide, client.KubectlSSA)
		}
	}
}

func hasNulls(o *object.Given) bool { return o.Mentions(":null") }

// listKeys are the fields by which the lists of the built-in kinds are keyed, where a create lets a key repeat.
var listKeys = []string{"name", "containerPort", "port", "ip"}

// repeatsAKey reports whether a value has a list with two finalizers that are the same, or two elements that agree in one of listKeys.
func repeatsAKey(name string, value any) bool {
	fields, _ := value.(map[string]any)
	for name, child := range fields {
		if repeatsAKey(name, child) {
			return true
		}
	}
	list, _ := value.([]any)
	var keys []string
	for _, element := range list {
		if repeatsAKey("", element) {
			return true
		} else if name == "finalizers" {
			keys = append(keys, fmt.Sprint(element))
		}
		fields, _ := element.(map[string]any)
		for _, key := range listKeys {
			if fields[key] != nil {
				keys = append(keys, fmt.Sprint(key, fields[key]))
			}
		}
	}
	return len(keys) > 1 && sets.New(keys...).Len() < len(keys)
}
