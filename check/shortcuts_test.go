package check_test

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"

	"github.com/admitsim/admitsim/builtin"
	"github.com/admitsim/admitsim/check"
	"github.com/admitsim/admitsim/internal/deploy"
	"github.com/admitsim/admitsim/internal/replay/scenario"
	"github.com/admitsim/admitsim/pipeline"
)

// maker writes random objects, from so few names and values that they often meet.
type maker struct{ *rand.Rand }

func (m maker) pick(texts ...string) string { return texts[m.IntN(len(texts))] }

func (m maker) named(prefix string) string { return fmt.Sprint("name: ", prefix, m.IntN(3)) }

func (m maker) pod() string {
	return fmt.Sprintf("{%s containers: [{name: a, image: %s, resources: {requests: {cpu: %s}, limits: {cpu: %s}}%s}]}",
		m.pick("", "", "", "serviceAccountName: a0,", "priorityClassName: a0,"), m.pick("a", "b"), m.pick("1", "2"), m.pick("2", "2", "2", "null"),
		m.pick("", "", "", ", env: [{name: A}, {name: A}]", ", ports: [{containerPort: 80}, {containerPort: 80, name: b}]"))
}

const claimSpec = "{accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}"

func (m maker) workload(kind, more string) string {
	return object(kind, m.named("a"), fmt.Sprintf("apiVersion: apps/v1, spec: {replicas: %d, selector: {matchLabels: {a: b}}, "+
		"template: {metadata: {labels: {a: b}}, spec: %s}, %s}", m.IntN(4), m.pod(), more))
}

func (m maker) quota() string {
	return object("ResourceQuota", m.named("a"), fmt.Sprintf("spec: {hard: {%s: %d, %s: %d}}",
		m.pick("pods", "requests.cpu", "persistentvolumeclaims"), m.IntN(8), m.pick("configmaps", "services", "count/caches.example.com", "count/deployments.apps"), 1+m.IntN(3)))
}

func (m maker) object() string {
	size := fmt.Sprintf(`"%d"`, m.IntN(4))
	return m.pick(
		object("ConfigMap", "name: limits", "data: {most: "+size+"}"),
		object("ConfigMap", m.named("a")+", labels: {rule: sized}", "data: {size: "+size+"}"),
		object("ConfigMap", m.named("m")+", labels: {rule: sized}", "data: {size: "+size+"}"),
		object("Secret", m.named("a"), "stringData: {a: "+size+"}"),
		object("Cache", m.named("a"), fmt.Sprintf("apiVersion: example.com/v1, spec: {size: %d, endpoint: %s}", 8+m.IntN(4), m.pick("a", "a", "null"))),
		m.workload("Deployment", ""), m.workload("Deployment", "strategy: {type: Recreate}"),
		m.workload("StatefulSet", "volumeClaimTemplates: [{metadata: {name: data}, spec: "+claimSpec+"}]"),
		object("PersistentVolumeClaim", "name: data-a0-0", "spec: "+claimSpec),
		object("Pod", m.named("p"), "spec: "+m.pod()),
		object("Service", m.named("a"), m.pick("spec: {ports: [{port: 80}]}", "spec: {type: NodePort, ports: [{port: 80, nodePort: 30007}]}")),
		object("ServiceAccount", m.named("a"), ""),
		object("PriorityClass", m.named("a"), "apiVersion: scheduling.k8s.io/v1, value: 1"),
		object("Role", m.named("a"), "apiVersion: rbac.authorization.k8s.io/v1"),
		m.pick(m.quota(), object("ConfigMap", m.named("a"), "")),
	)
}

// objects returns up to n objects with different names.
func (m maker) objects(n int) []string {
	docs, seen := []string{object("Secret", "name: always", "")}, map[string]bool{}
	for range n {
		doc := m.object()
		if name := regexp.MustCompile(`^.*?name: [\w-]+`).FindString(doc); !seen[name] {
			seen[name], docs = true, append(docs, doc)
		}
	}
	return docs
}

// storable leaves out what the server would refuse to load.
func storable(docs []string) []string {
	return slices.DeleteFunc(docs, func(doc string) bool {
		return regexp.MustCompile(`null|size: 11|nodePort|kind: ResourceQuota`).MatchString(doc)
	})
}

var generatedName = regexp.MustCompile(`-[bcdfghjklmnpqrstvwxz2456789]{5}"`)

// told returns all that a report tells, but for what is random.
func told(t *testing.T, report *check.Report) []any {
	all := []any{fmt.Sprint(report.Findings)}
	for _, r := range report.Results {
		all = append(all, generatedName.ReplaceAllString(arbitrary.ReplaceAllString(fmt.Sprint(r, r.Code, r.Unchanged, r.Stops), "0"), `"`))
		if r.Saved != nil {
			spec, err := json.Marshal(normalised(t, r.Saved).(map[string]any)["spec"])
			require.NoError(t, err)
			all = append(all, generatedName.ReplaceAllString(string(spec), `"`))
		}
	}
	return all
}

// The shortcuts are: sending objects at once, sparing Flux the dry run of a create, counting a quota once for
// all inputs, leaving out the roles and accounts that nothing reads, and asking other clients only about some objects.
func TestShortcutsGiveTheAnswersOfTheLongWay(t *testing.T) {
	cases, denials := 70, &atomic.Int32{}
	if testing.Short() {
		cases = 12
	}
	t.Cleanup(func() { assert.Greater(t, int(denials.Load()), cases/4) })
	for seed := range cases {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			m := maker{rand.New(rand.NewPCG(uint64(seed), 1))}
			loaded, common := storable(m.objects(5)), pipeline.Files(filepath.Join(deployments, scenario.Common))
			clients := append(check.Clients(), "", "", "", "")
			via := clients[m.IntN(len(clients))]
			if via == "" || m.IntN(4) == 0 {
				loaded = append(loaded, m.quota())
			}
			if m.IntN(2) == 0 {
				common = common.Only("CustomResourceDefinition")
			}
			opts := []check.Option{check.Via(via), check.Load(common, manifests(loaded...)), check.WithSaved()}
			for _, opt := range []check.Option{
				check.Pods(), check.Old(manifests(m.objects(10)...)), check.Server(builtin.Kinds(builtin.EnablePlugins("ServiceAccount"))),
			} {
				if m.IntN(3) > 0 {
					opts = append(opts, opt)
				}
			}
			inputs := manifests(m.objects(14)...)
			long := run(t, inputs, append(slices.Clone(opts), check.Option(deploy.LongWay()))...)
			assert.Empty(t, cmp.Diff(told(t, long), told(t, run(t, inputs, opts...))), via)
			denials.Add(int32(strings.Count(verdicts(long), "denied")))
		})
	}
}

// A workload's replicas are charged as copies of one Pod. The long way is to send each.
func TestReplicasAreChargedAsSoManyPods(t *testing.T) {
	m := maker{rand.New(rand.NewPCG(2, 2))}
	seen := map[bool]bool{}
	for range 20 {
		container := fmt.Sprintf("image: a, resources: {%s: {cpu: %d}}", m.pick("requests", "limits"), 1+m.IntN(2))
		pods := make([]string, 1+m.IntN(4))
		for i := range pods {
			pods[i] = object("Pod", fmt.Sprint("name: p", i), "spec: {containers: [{name: a, "+container+"}]}")
		}
		quota := check.Load(manifests(object("ResourceQuota", "name: q", fmt.Sprintf("spec: {hard: {%s: %d}}", m.pick("pods", "requests.cpu", "limits.cpu"), m.IntN(6)))))
		fit := run(t, manifests(pods...), check.Via(check.Kubectl), quota).Err() == nil
		assert.Equal(t, fit, run(t, manifests(workload("Deployment", fmt.Sprint("replicas: ", len(pods)), container)), check.Pods(), quota).Err() == nil, pods)
		seen[fit] = true
	}
	assert.Len(t, seen, 2)
}

// An object that is too large is not handed to the client.
func TestAnObjectThatIsTooLargeIsDeniedEitherWay(t *testing.T) {
	huge := manifests(object("ConfigMap", "name: a", "data: {a: "+strings.Repeat("x", 3<<20)+"}"))
	for _, via := range []check.Client{check.Helm, check.Kubectl} { // an apply, and a create
		for _, way := range []check.Option{{}, check.Option(deploy.LongWay())} {
			assert.Equal(t, http.StatusRequestEntityTooLarge, run(t, huge, check.Via(via), way).Results[0].Code, via)
		}
		if testing.Short() {
			break
		}
	}
}

// Keys are looked for in an object's JSON before it is decoded, which must hold however the file spells them.
func TestEscapesInJSONHideNoKey(t *testing.T) {
	const hook = `{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a", "annotations": {"\u0068elm.sh\/hook": "test"}}}`
	assert.Equal(t, "skipped", verdicts(run(t, pipeline.Bytes("a.json", []byte(hook)), check.Via(check.Helm))))
	const null = `{"apiVersion": "example.com/v1", "kind": "Cache", "metadata": {"name": "a"}, "spec": {"endpoint" :  null}}`
	assert.Contains(t, run(t, pipeline.Bytes("a.json", []byte(null)), check.Load(cacheCRD)).Results[0].String(), "server-side apply")
}

func TestAParameterComesBeforeTheNextOfItsKind(t *testing.T) {
	inputs := manifests(object("ConfigMap", "name: limits", `data: {most: "1"}`), object("ConfigMap", "name: web, labels: {rule: sized}", `data: {size: "2"}`))
	for range 20 {
		require.Equal(t, "admitted denied", verdicts(run(t, inputs, check.Via(check.Kubectl), check.Load(pipeline.Files(filepath.Join(deployments, scenario.Common))))))
	}
}

func TestADenialIsNotLogged(t *testing.T) {
	before := utilruntime.ErrorHandlers
	t.Cleanup(func() { utilruntime.ErrorHandlers = before })
	utilruntime.ErrorHandlers = []utilruntime.ErrorHandler{func(_ context.Context, err error, _ string, _ ...any) { t.Error(err) }}
	for _, via := range append(check.Clients(), "") {
		report := run(t, manifests(object("ConfigMap", "name: a", "data: {a: 1}"), workload("Deployment", "", "image: a, env: [{name: A}, {name: A}]")), check.Via(via))
		assert.Error(t, report.Err())
	}
}

func TestALoadedCRDIsValidatedWhenItIsNeeded(t *testing.T) {
	text, err := os.ReadFile("testdata/crds/cache.yaml")
	require.NoError(t, err)
	broken := pipeline.YAML(strings.Replace(string(text), "oldSelf", "oldSlef", 1))
	report := run(t, manifests(configMap, cache("{}")), check.Load(broken), check.SkipUnknownKinds())
	assert.Equal(t, "admitted unjudged", verdicts(report))
	assert.ErrorContains(t, report.Err(), "oldSlef")
	assert.Equal(t, "denied skipped", verdicts(run(t, pipeline.Concat(broken, manifests(cache("{}"))))))
}
