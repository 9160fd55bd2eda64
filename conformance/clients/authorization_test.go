package clients

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
)

// grant lets a user do one thing, and waits for the real server to notice.
func grant(t *testing.T, user, verb, group, resource string) {
	t.Helper()
	name := fmt.Sprintf("%s-%s-%s", user, verb, resource)
	prepare(t,
		post(rbac+"/clusterroles", fmt.Sprintf("{metadata: {name: %s}, rules: [{verbs: [%s], apiGroups: [%q], resources: [%s]}]}", name, verb, group, resource)),
		post(rbac+"/clusterrolebindings", fmt.Sprintf("{metadata: {name: %s}, roleRef: {kind: ClusterRole, name: %[1]s}, subjects: [{kind: User, name: %s}]}", name, user)))
	review := post("/apis/authorization.k8s.io/v1/subjectaccessreviews",
		fmt.Sprintf("spec: {user: %s, resourceAttributes: {verb: %s, group: %q, resource: %s}}", user, verb, group, resource))
	eventually(t, func(t *assert.CollectT) { assert.True(t, field[bool](genuine.do(t, review).Body, "status", "allowed")) })
}

func TestImpersonation(t *testing.T) {
	whoAmI := post("/apis/authentication.k8s.io/v1/selfsubjectreviews", "{}")
	agree(t, http.StatusCreated, whoAmI.as("ann"))
	agree(t, http.StatusCreated, whoAmI.as("ann").with("Impersonate-Group", "a", "b").with("Impersonate-Uid", "7").with("Impersonate-Extra-Scope", "x"))
	agree(t, http.StatusCreated, whoAmI.as("system:serviceaccount:default:robot"))
	agree(t, http.StatusForbidden, whoAmI.as("system:anonymous"))
	assertAgree(t, whoAmI.with("Impersonate-Group", "a"))
	for _, path := range []string{"/api/v1/secrets", "/api/v1/namespaces/default/secrets/one", "/metrics", "/nothing", "/apis/nothing.example/v1/things"} {
		agree(t, http.StatusForbidden, get(path).as("ann"))
	}

	// mallory is authenticated as herself, and asks to be another.
	tries := func(code int, c call) {
		t.Helper()
		want := onBoth(t, func(s server) []any { return s.asMallory().do(t, c).compared() })
		assert.Equal(t, code, want[0], c)
	}
	tries(http.StatusForbidden, whoAmI.as("admin"))
	tries(http.StatusForbidden, whoAmI.as("system:serviceaccount:default:robot"))
	tries(http.StatusForbidden, whoAmI.as("system:node:one"))
	grant(t, "mallory", "impersonate", "", "users")
	tries(http.StatusForbidden, whoAmI.as("ann").with("Impersonate-Group", "system:masters"))
	tries(http.StatusForbidden, whoAmI.as("ann").with("Impersonate-Uid", "7"))
	// This comes last, since a real server words later refusals by what has last worked for the user.
	tries(http.StatusCreated, whoAmI.as("ann"))
}

// The author of a policy must be able to read its parameters, which the server finds out by discovery.
func TestAuthorOfAPolicyWithCustomParameters(t *testing.T) {
	installWidgets(t, "example.com")
	grant(t, "author", "create", "admissionregistration.k8s.io", "validatingadmissionpolicies")
	grant(t, "author", "create", "admissionregistration.k8s.io", "validatingadmissionpolicybindings")
	policy := func(name, kind string) call {
		return post(admission+"/validatingadmissionpolicies", `
metadata: {name: `+name+`}
spec:
  paramKind: {apiVersion: example.com/v1, kind: `+kind+`}
  matchConstraints: {resourceRules: [{apiGroups: [nothing.example], apiVersions: [v1], resources: [things], operations: [CREATE]}]}
  validations: [{expression: "true"}]`).as("author")
	}
	binding := post(admission+"/validatingadmissionpolicybindings", `
metadata: {name: by-admin}
spec: {policyName: by-admin, validationActions: [Deny], paramRef: {name: one, namespace: default, parameterNotFoundAction: Allow}}`).as("author")

	prepare(t, policy("by-admin", "Widget").with("Impersonate-User"))
	agree(t, http.StatusUnprocessableEntity, policy("by-author", "Widget"))
	agree(t, http.StatusUnprocessableEntity, binding)
	grant(t, "author", "get", "example.com", "widgets")
	agree(t, http.StatusCreated, policy("by-author", "Widget"))
	agree(t, http.StatusCreated, binding)
	agree(t, http.StatusUnprocessableEntity, policy("of-no-kind", "Gadget"))
}
