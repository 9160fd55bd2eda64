package check_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/admitsim/admitsim/check"
	"github.com/admitsim/admitsim/internal/replay/scenario"
	"github.com/admitsim/admitsim/pipeline"
)

const deployments = "../testdata/deployments"

var scenarios = flag.String("scenarios", filepath.Join(deployments, "clients"), "replay the deployments that are recorded in this `folder`")

// A replay is one run of a client.
type replay struct {
	scenario.Scenario
	client    check.Client
	namespace string
	// before is what was stored before the run, and actual what came of it.
	before []json.RawMessage
	actual scenario.Run
}

func (r replay) run(t *testing.T, inputs string, opts ...check.Option) *check.Report {
	t.Helper()
	opts = append(opts, check.Via(r.client), check.WithSaved(), check.Load(pipeline.Files(filepath.Join(deployments, scenario.Common))))
	if r.client != check.Flux || !r.NoTargetNamespace {
		opts = append(opts, check.Namespace(r.namespace))
	}
	if r.Cluster != "" {
		opts = append(opts, check.Load(pipeline.YAML(r.Cluster)))
	}
	if r.client != check.Kubectl && r.client != check.KubectlSSA {
		opts = append(opts, check.ReleaseName("app"))
	}
	report, err := check.Run(t.Context(), pipeline.YAML(inputs), opts...)
	require.NoError(t, err)
	return report
}

// eachRun replays every recorded run, and gives judge the report.
func eachRun(t *testing.T, dir string, judge func(*testing.T, replay, *check.Report), opts ...check.Option) {
	all, err := scenario.In(dir)
	require.NoError(t, err)
	for i, s := range all {
		if testing.Short() && i%3 != 0 {
			continue
		}
		recordings, err := s.Recordings()
		require.NoError(t, err)
		for client, recorded := range recordings {
			install, upgrade := s.Namespaces(client)
			try := func(name string, r replay, inputs string, old ...pipeline.Source) {
				t.Run(s.Name()+"/"+client+"/"+name, func(t *testing.T) {
					t.Parallel()
					judge(t, r, r.run(t, inputs, append(slices.Clone(opts), check.Old(old...))...))
				})
			}
			r := replay{Scenario: s.For(install), client: check.Client(client), namespace: install, actual: recorded.Install}
			try("install", r, r.After)
			r = replay{Scenario: s.For(upgrade), client: r.client, namespace: upgrade, actual: recorded.First}
			try("first", r, r.Before)
			if recorded.Upgrade == nil {
				continue
			}
			r.before, r.actual = recorded.Export, *recorded.Upgrade
			if r.Meddle == "" {
				r.before = recorded.First.Stored
				try("from manifests", r, r.After, pipeline.YAML(r.Before))
			}
			if export, err := json.Marshal(map[string]any{"apiVersion": "v1", "kind": "List", "items": r.before}); err == nil && r.before != nil {
				try("from an export", r, r.After, pipeline.Bytes("export.json", export))
			}
		}
	}
}

// needLastManifest are the runs whose stored objects differ, because Helm 3 goes by its last
// manifest and an export does not have that. docs/differences.md says how.
var needLastManifest = []string{
	"custom-drift/helm3/from_an_export", "service-loses-node-port/helm3/from_an_export",
}

// lostARace are the runs in which the client sent two objects at once, and the second arrived first.
// We send them in order, as docs/differences.md says.
var lostARace = []string{"parameter-raised/argocd/from_manifests", "parameter-raised/argocd/from_an_export"}

func TestRecordedDeployments(t *testing.T) {
	eachRun(t, *scenarios, func(t *testing.T, r replay, report *check.Report) {
		if _, name, _ := strings.Cut(t.Name(), "/"); slices.Contains(needLastManifest, name) {
			assert.Equal(t, r.actual.Error == "", report.Err() == nil)
			assert.NotEmpty(t, r.differences(t, report), "it is no longer an exception")
		} else if slices.Contains(lostARace, name) {
			assert.Contains(t, r.actual.Error, "it is too large", "it is no longer an exception")
			assert.NoError(t, report.Err())
		} else {
			assert.Empty(t, r.differences(t, report))
		}
	})
}

func TestRecordedRollouts(t *testing.T) {
	eachRun(t, filepath.Join(deployments, "pods"), func(t *testing.T, r replay, report *check.Report) {
		if r.actual.Error == "" {
			assert.NoError(t, report.Err())
		} else {
			_, cause, found := strings.Cut(r.actual.Error, "is forbidden: ")
			require.True(t, found, r.actual.Error)
			assert.ErrorContains(t, report.Err(), cause)
		}
	}, check.Pods())
}

func TestAnotherClientIsToldApart(t *testing.T) {
	s := &scenario.Scenario{Path: filepath.Join(deployments, "clients", "dropped-keys")}
	recordings, err := s.Recordings()
	require.NoError(t, err)
	namespace, _ := s.Namespaces("helm")
	for client, same := range map[check.Client]bool{check.Helm: true, check.Helm3: false} {
		r := replay{client: client, namespace: namespace, actual: recordings["helm"].Install}
		assert.Equal(t, same, r.differences(t, r.run(t, object("ConfigMap", "name: settings", "data: {c: e}"))) == "", client)
	}
}

func TestAnotherRefusalIsToldApart(t *testing.T) {
	s := &scenario.Scenario{Path: filepath.Join(deployments, "clients", "null-limit")}
	recordings, err := s.Recordings()
	require.NoError(t, err)
	namespace, _ := s.Namespaces("helm")
	r := replay{client: check.Helm, namespace: namespace, actual: recordings["helm"].Install}
	recorded := workload("Deployment", "", "image: a, resources: {requests: {cpu: 100m}, limits: {cpu: null}}")
	assert.Empty(t, r.differences(t, r.run(t, recorded)))
	assert.Contains(t, r.differences(t, r.run(t, strings.Replace(recorded, "name: web", "name: shop", 1))), "is not about Deployment")
	assert.Contains(t, r.differences(t, r.run(t, workload("Deployment", "replicas: -1", "image: a"))), "spec.replicas")
}

// differences compares the outcome, the refusals and the stored objects.
func (r replay) differences(t *testing.T, report *check.Report) string {
	ours := report.Err()
	switch {
	case strings.Contains(verdicts(report), string(check.Unjudged)) || (ours != nil) != (r.actual.Error != ""):
		return fmt.Sprintf("real: %s\nours: %v", r.actual.Error, ours)
	case ours != nil && !strings.HasPrefix(string(r.client), "kubectl"): // it stops, and we go on
		stop := report.Results[slices.IndexFunc(report.Results, func(result check.Result) bool { return result.Stops })]
		return r.otherObject(stop) + r.otherReason(stop)
	}
	stored, want := byName(t, r.before), byName(t, r.actual.Stored)
	for _, result := range report.Results {
		switch name := result.Kind + " " + result.Namespace + "/" + result.Name; {
		case result.Verdict == check.Denied:
			if difference := r.otherReason(result); difference != "" {
				return difference
			}
		case result.Verdict == check.Skipped || result.Name == "":
		case result.Operation == check.Delete:
			delete(stored, name)
		default:
			stored[name] = normalised(t, result.Saved)
		}
	}
	// The recording also has what others put in the cluster and only the other version names.
	others, _ := pipeline.YAML(r.Cluster).Documents() // it may be empty
	for _, other := range others {
		for _, namespace := range []string{"", r.namespace} {
			if name := other.Kind + " " + namespace + "/" + other.Name; stored[name] == nil {
				delete(want, name)
			}
		}
	}
	return cmp.Diff(want, stored)
}

// realWords has, for a refusal that we word ourselves, what the real clients say. named is whether they name the object.
var realWords = []struct {
	ours, theirs string
	named        bool
}{
	{"looks up every kind", "no matches for kind", true},
	{"cannot be imported", "exists and cannot be imported", true},
	{"Argo CD names only a hook", "cannot use generate name with apply", false},
	{"kubectl apply needs a name", "cannot use generate name with apply", true},
	{"Helm 4 applies an object by its name", "resource name may not be empty", false},
	{"Helm cannot upgrade an object that has no name", "resource name may not be empty", false},
	{"Helm 3 reads an object by its name|Helm deletes a hook by its name", "resource name may not be empty", false},
	{"Helm 4 refuses an object that has both", "name and metadata.generateName cannot both be set", false},
	{"Flux has no default namespace", "namespace not specified", true},
	{"validates a List itself: .*unknown field", "error validating data: .*unknown field", false},
	{"validates a List itself: .*unknown object type", "error validating data: unknown object type", false},
	{"stops reading the file at the invalid List", "error validating data: ", false},
	{"refuses one whose items are null", "error validating data: invalid object to validate", false},
	{"kustomize refuses an object that has no name", "missing metadata.name", false},
	{"kustomize refuses a second", "already registered id", true},
	{"kustomize refuses a .*key", "already defined at line", false},
	// The client fails to read the file, where we let the server say which value it is.
	{"cannot unmarshal number into .*metadata.labels", "cannot unmarshal number into .*metadata.labels", false},
	// To a patch the server answers with the whole object, so we ask it with an update.
	{"cannot unmarshal number into .*data", `is invalid: +patch: Invalid value|cannot unmarshal number into .*data`, false},
}

// otherObject is empty if the real client names the object that we deny.
func (r replay) otherObject(denied check.Result) string {
	for _, words := range realWords {
		if !words.named && regexp.MustCompile(words.ours).MatchString(denied.Violations[0].Message) {
			return ""
		}
	}
	if regexp.MustCompile(`["/]` + regexp.QuoteMeta(denied.Name) + `["\\ .;]`).MatchString(r.actual.Error) {
		return ""
	}
	return fmt.Sprintf("real: %s\nis not about %s\n", r.actual.Error, denied.Subject())
}

// otherReason is empty if the real client gives each of our reasons for a denial.
func (r replay) otherReason(denied check.Result) string {
	// A recording is cut off, Helm quotes the server's message, and an apply names a list's items by their keys.
	const compared = 200
	theirs := arbitrary.ReplaceAllString(strings.ReplaceAll(r.actual.Error, `\"`, `"`), "0")
	for _, v := range denied.Violations {
		ours := arbitrary.ReplaceAllString(v.Message, "0")
		given := v.Stage != check.StageClient && strings.Contains(theirs, ours[:min(len(ours), compared)]) && strings.Contains(theirs, v.Field[strings.LastIndex(v.Field, ".")+1:])
		for _, words := range realWords {
			given = given || regexp.MustCompile(words.ours).MatchString(ours) && regexp.MustCompile(words.theirs).MatchString(theirs)
		}
		if !given {
			return fmt.Sprintf("real: %s\nours: %s", r.actual.Error, denied)
		}
	}
	return ""
}

func byName(t *testing.T, objects []json.RawMessage) map[string]any {
	named := map[string]any{}
	for _, data := range objects {
		obj := &unstructured.Unstructured{}
		require.NoError(t, obj.UnmarshalJSON(data))
		named[obj.GetKind()+" "+obj.GetNamespace()+"/"+obj.GetName()] = normalised(t, obj)
	}
	return named
}

// arbitrary matches UIDs, times, and the addresses and node ports that are allocated.
var arbitrary = regexp.MustCompile(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|\d{4}-\d\d-\d\dT[\d:]{8}Z|10\.0\.0\.\d+|\b3(00[89]|0[1-9]\d|[12]\d\d)\d\b`)

// normalised leaves out what differs between two runs of a real client, and what check masks.
func normalised(t *testing.T, obj *unstructured.Unstructured) (decoded any) {
	obj = obj.DeepCopy()
	obj.SetResourceVersion("")
	owners := obj.GetManagedFields()
	slices.SortFunc(owners, func(a, b metav1.ManagedFieldsEntry) int {
		return strings.Compare(a.Manager+string(a.Operation), b.Manager+string(b.Operation))
	})
	obj.SetManagedFields(owners)
	switch obj.GetKind() {
	case "CustomResourceDefinition": // its controllers write to it
		obj.SetManagedFields(nil)
		delete(obj.Object, "status")
	case "Secret":
		data, _ := obj.Object["data"].(map[string]any)
		for key := range data {
			data[key] = "***"
		}
		unstructured.RemoveNestedField(obj.Object, "metadata", "annotations", "kubectl.kubernetes.io/last-applied-configuration")
	}
	data, err := obj.MarshalJSON()
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(arbitrary.ReplaceAll(data, []byte("0")), &decoded))
	return decoded
}
