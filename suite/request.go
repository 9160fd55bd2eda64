package suite

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"

	"github.com/admitsim/admitsim/pipeline"
)

// operations has, for each, the keys that it needs and those that it can take. A key that
// is listed for none goes with all.
var operations = map[string]struct{ needs, takes []string }{
	"create":  {[]string{"object"}, writeKeys("asNew")},
	"update":  {[]string{"object"}, writeKeys("old")},
	"patch":   {[]string{"old", "patch"}, writeKeys("patchType")},
	"apply":   {[]string{"object"}, writeKeys("old", "force", "asNew")},
	"delete":  {[]string{"old"}, []string{"dryRun", "deleteOptions"}},
	"connect": {[]string{"old", "object"}, nil},
}

func writeKeys(more ...string) []string {
	return append(more, "subresource", "fieldValidation", "fieldManager", "dryRun")
}

var patchTypes = map[string]types.PatchType{
	"json": types.JSONPatchType, "merge": types.MergePatchType, "strategic": types.StrategicMergePatchType,
}

func (n node) request() pipeline.Request {
	operation := n.operation()
	if !n.suits(operation) {
		return pipeline.Request{}
	}
	old, opts := pipeline.Stored(), n.requestOptions()
	if n.has("old") {
		old = n.at("old").oldSource()
	}
	switch object := n.at("object"); operation {
	case "update":
		return pipeline.Update(old, object.source(), opts...)
	case "patch":
		return n.patchRequest(old, opts)
	case "apply":
		return pipeline.Apply(old, object.source(), opts...)
	case "delete":
		return pipeline.Delete(old, opts...)
	case "connect":
		return pipeline.Connect(old, object.connectOptions(), opts...)
	default:
		return pipeline.Create(object.source(), opts...)
	}
}

func (n node) operation() string {
	switch {
	case n.has("operation"):
		return n.at("operation").text()
	case n.has("patch"):
		return "patch"
	case n.has("old"):
		return "update"
	}
	return "create"
}

// suits reports the keys that an operation lacks, and those that it would ignore.
func (n node) suits(operation string) bool {
	before, keys := len(n.problems), operations[operation]
	for _, key := range keys.needs {
		if !n.has(key) {
			n.failf("the operation is %s, so the case needs %s", operation, key)
		}
	}
	for _, other := range slices.Sorted(maps.Keys(operations)) {
		for _, key := range slices.Concat(operations[other].needs, operations[other].takes) {
			if n.has(key) && !slices.Contains(keys.needs, key) && !slices.Contains(keys.takes, key) {
				n.at(key).failf("%s does not go with the operation %s", key, operation)
			}
		}
	}
	return len(n.problems) == before
}

func (n node) patchRequest(old pipeline.Source, opts []pipeline.RequestOption) pipeline.Request {
	patch, patchType := n.at("patch"), types.MergePatchType
	isList := kindOf(patch.value) == listKind
	if isList {
		patchType = types.JSONPatchType
	}
	if named := n.at("patchType"); n.has("patchType") {
		if patchType = patchTypes[named.text()]; isList != (patchType == types.JSONPatchType) {
			named.failf("a %s patch cannot be %s", named.text(), kindOf(patch.value))
		}
	}
	doc, err := n.doc.FragmentAt(patch.path, patch.value)
	if err != nil {
		patch.failf("%w", err)
		return pipeline.Request{}
	}
	return pipeline.Patch(old, patchType, string(doc.JSON()), opts...)
}

func (n node) connectOptions() runtime.Object {
	options := map[string]runtime.Object{
		"PodExecOptions": &corev1.PodExecOptions{}, "PodAttachOptions": &corev1.PodAttachOptions{}, "PodPortForwardOptions": &corev1.PodPortForwardOptions{},
	}[n.at("kind").text()]
	if options == nil || n.at("apiVersion").text() != "v1" {
		n.failf("the object of a connect is a v1 PodExecOptions, PodAttachOptions or PodPortForwardOptions, written in place")
		return nil
	}
	n.decodeInto(options)
	return options
}

func (n node) decodeInto(typed runtime.Object) {
	if err := runtime.DefaultUnstructuredConverter.FromUnstructuredWithValidation(n.fields(), typed, true); err != nil {
		n.failf("%s: %w", n.name(), err)
	}
}

func (n node) requestOptions() []pipeline.RequestOption {
	opts := []pipeline.RequestOption{
		pipeline.Subresource(n.at("subresource").text()),
		pipeline.FieldValidation(n.at("fieldValidation").text()),
		pipeline.FieldManager(n.at("fieldManager").text()),
		pipeline.Given(n.at("given").sources()...),
	}
	if user := n.at("user"); user.has("name") {
		opts = append(opts, pipeline.AsUser(user.at("name").text(), user.at("groups").texts()...))
	} else if n.has("user") {
		opts = append(opts, pipeline.AsUser(user.text()))
	}
	for key, option := range map[string]pipeline.RequestOption{"force": pipeline.Force(), "dryRun": pipeline.DryRun(), "asNew": pipeline.AsNew()} {
		if n.at(key).isTrue() {
			opts = append(opts, option)
		}
	}
	if n.has("deleteOptions") {
		var options metav1.DeleteOptions
		n.at("deleteOptions").decodeInto(&options)
		opts = append(opts, pipeline.DeleteOptions(options))
	}
	return opts
}
