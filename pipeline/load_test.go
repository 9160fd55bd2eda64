package pipeline_test

import (
	"embed"
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/admitsim/admitsim/pipeline"
)

// editedCRD is the CRD of Apps with some texts replaced.
func editedCRD(t *testing.T, name string, replacements ...string) pipeline.Option {
	t.Helper()
	text, err := os.ReadFile(appsCRD)
	require.NoError(t, err)
	return load(name, strings.NewReplacer(replacements...).Replace(string(text)))
}

func TestNewReportsEveryProblemAtItsLine(t *testing.T) {
	_, err := pipeline.New(
		pipeline.Load(pipeline.Files("testdata/absent.yaml")),
		editedCRD(t, "typos.yaml", "maxLength", "maxlength", "additionalProperties: {type: string}", "additionalProperties: {type: string, patern: x}",
			"self.replicas >= 5", "self.replica >= 5"),
		editedCRD(t, "twice.yaml"),
		editedCRD(t, "first.yaml", "platform.example.com", "b.example.com"),
		editedCRD(t, "clash.yaml", "apps.platform.example.com", "others.b.example.com", "platform.example.com", "b.example.com", "plural: apps", "plural: others"),
		editedCRD(t, "mistyped.yaml", "platform.example.com", "c.example.com", "served: true", "served: 'true'"),
		load("policy.yaml", `apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: broken}
spec:
  matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]}
  validations:
  - expression: "true"
  - expression: "object.spec +"`),
		load("pod.yaml", "{apiVersion: v1, kind: Pod, metadata: {name: p}}"),
		load("empty.yaml", "# nothing"),
	)
	want := map[string]string{
		"testdata/absent.yaml": "no such file",
		"typos.yaml:26:36":     `unknown field "spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.name.maxlength"; did you mean "maxLength"?`,
		"typos.yaml:33:74":     `did you mean "pattern"?`,
		"typos.yaml:23:16":     "undefined field 'replica'",
		"twice.yaml:1:1":       "duplicate of the one at typos.yaml:1:1",
		"clash.yaml:1:1":       `clash with those of apps.b.example.com`,
		"mistyped.yaml:10:5":   "cannot unmarshal string",
		"policy.yaml:8:5":      "compilation failed",
		"pod.yaml:1:1":         "add builtin.Kinds()",
		"":                     "empty.yaml holds no object",
	}
	problems := pipeline.Problems(err)
	assert.Len(t, problems, len(want), err)
	for _, problem := range problems {
		require.Contains(t, want, problem.Position.String(), problem.Message)
		assert.Contains(t, problem.Message, want[problem.Position.String()])
	}
	assert.ErrorIs(t, err, pipeline.ErrUnsupported)
}

func TestWithReplacesANamesakeAndLeavesItsParentAlone(t *testing.T) {
	p := withApps(t)
	variant, err := p.With(editedCRD(t, "five.yaml", "default: 3", "default: 5"))
	require.NoError(t, err)
	assert.EqualValues(t, 5, field(t, admit(t, variant, pipeline.Create(app("{name: web}"))), "spec", "replicas"))
	assert.EqualValues(t, 3, field(t, admit(t, p, pipeline.Create(app("{name: web}"))), "spec", "replicas"))
}

func TestTheSameCRDInAnotherFileHasThatFilesPositions(t *testing.T) {
	for _, name := range []string{"one.yaml", "two.yaml"} {
		p, err := pipeline.New(editedCRD(t, name))
		require.NoError(t, err)
		assert.Equal(t, name+":30:17", admit(t, p, pipeline.Create(app("{name: web, replicas: 101}"))).Violations()[0].Rule.String())
	}
}

func TestLoadedNamespacesKeepTheirStatus(t *testing.T) {
	p := withApps(t, load("namespace.yaml", "{apiVersion: v1, kind: Namespace, metadata: {name: default}, status: {phase: Terminating}}"))
	assert.ErrorContains(t, admit(t, p, pipeline.Create(app("{name: web}"))).Err(), "because it is being terminated")
}

func TestSources(t *testing.T) {
	files := fstest.MapFS{
		"config/kustomization.yaml": {Data: []byte("resources: [all.yaml]")},
		"config/all.yaml":           {Data: []byte("{apiVersion: v1, kind: Namespace, metadata: {name: a}}\n---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: b}\n")},
	}
	src := pipeline.FS(files, "config")
	docs, err := src.Only("ConfigMap").InNamespace("team").Documents()
	require.NoError(t, err)
	require.Len(t, docs, 1)
	assert.Equal(t, "team", docs[0].Object().GetNamespace())
	assert.Equal(t, "config/all.yaml:5:12", docs[0].Locate("metadata.name").String())

	_, err = src.Only("Secret").Documents()
	assert.ErrorContains(t, err, "config (only Secret) holds no object")
}

type typedApp struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		Name     string `json:"name"`
		Replicas int    `json:"replicas,omitempty"`
	} `json:"spec"`
}

func (a *typedApp) DeepCopyObject() runtime.Object { return new(*a) }

func TestTypedObjects(t *testing.T) {
	typed := &typedApp{ObjectMeta: metav1.ObjectMeta{Name: "web"}}
	typed.Spec.Name = "web"
	request := pipeline.Create(pipeline.Objects(typed))
	typed.Spec.Name = "changed afterwards"

	_, err := withApps(t).Admit(t.Context(), request)
	require.ErrorContains(t, err, "pipeline.WithScheme")

	scheme := runtime.NewScheme()
	scheme.AddKnownTypeWithName(appsResource.GroupVersion().WithKind("App"), &typedApp{})
	p := withApps(t, pipeline.Load(pipeline.Objects(&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: "team"}})), pipeline.WithScheme(scheme))
	saved := typedApp{ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"left": "over"}}}
	require.NoError(t, admit(t, p, request).Into(&saved))
	assert.Equal(t, "web", saved.Spec.Name)
	assert.Equal(t, 3, saved.Spec.Replicas)
	assert.Empty(t, saved.Labels)
	assert.Empty(t, typed.Kind, "the input is left alone")
}

func TestANilFileSystemIsAnError(t *testing.T) {
	for _, fsys := range []fs.FS{nil, (*embed.FS)(nil)} {
		_, err := pipeline.New(pipeline.Load(pipeline.FS(fsys, "crds")))
		assert.ErrorContains(t, err, "the file system is nil")
	}
}

func TestAListInAListIsAnError(t *testing.T) {
	_, err := pipeline.Bytes("lists.yaml", []byte("apiVersion: v1\nkind: List\nitems:\n- {apiVersion: v1, kind: List, items: []}")).Documents()
	assert.ErrorContains(t, err, "lists.yaml:4:3: kubectl does not read a List inside a List")
}
