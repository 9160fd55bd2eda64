package check_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/check"
)

// copier has a policy that copies its parameter Secret into each Deployment that is created.
const copier = `
{apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {password: %s}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicy
metadata: {name: copy}
spec:
  paramKind: {apiVersion: v1, kind: Secret}
  reinvocationPolicy: Never
  matchConstraints: {resourceRules: [{apiGroups: [apps], apiVersions: [v1], operations: [CREATE], resources: [deployments]}]}
  mutations:
    - patchType: ApplyConfiguration
      applyConfiguration: {expression: 'Object{metadata: Object.metadata{annotations: {"token": string(params.data.password)}}}'}
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicyBinding
metadata: {name: copy}
spec: {policyName: copy, paramRef: {name: db, parameterNotFoundAction: Deny}}`

// A copy may be from an earlier request than the one that is reported, or there may be no request.
func TestNoClientShowsACopyOfAParameter(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	web := workload("Deployment", "", "image: a")
	urgent := strings.Replace(web, "containers:", "priorityClassName: high, containers:", 1)
	class := object("PriorityClass", "name: high", "apiVersion: scheduling.k8s.io/v1, value: 10")
	for _, via := range append(check.Clients(), "") {
		value := fmt.Sprintf("p%x", random.Uint64())
		encoded := base64.StdEncoding.EncodeToString([]byte(value))
		export := strings.Replace(web, "name: web", "name: web, namespace: default, uid: a, resourceVersion: '1', annotations: {token: "+encoded+"}", 1)
		for name, c := range map[string]struct{ old, inputs []string }{
			"a rollout that is tried again": {nil, []string{urgent, class}},
			"an object that is unchanged":   {[]string{web}, []string{web}},
			"an update":                     {[]string{web}, []string{strings.Replace(web, "image: a", "image: b", 1)}},
			"an export":                     {[]string{export}, []string{web}},
		} {
			report := run(t, manifests(c.inputs...), check.Via(via), check.Old(manifests(c.old...)), check.Load(manifests(fmt.Sprintf(copier, value))),
				check.Pods(), check.WithSaved(), check.WithTrace())
			shown, err := json.Marshal(report)
			require.NoError(t, err)
			assert.NotContains(t, string(shown), value, via, name)
			assert.NotContains(t, string(shown), encoded[:20], via, name)
			if report.Err() == nil {
				assert.Contains(t, string(shown), `"token":"***"`, via, name)
			}
		}
	}
}
