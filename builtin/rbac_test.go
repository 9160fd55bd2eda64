package builtin_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"

	"github.com/admitsim/admitsim/builtin"
	"github.com/admitsim/admitsim/pipeline"
)

// The role admin has no rules of its own; they are aggregated from edit's, which are too.
const aliceIsAdmin = `{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: owners},
  roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: admin}, subjects: [{kind: User, name: alice}]}`

func TestTheTraceNamesTheBinding(t *testing.T) {
	p := newPipeline(t, builtin.RBAC(), load(aliceIsAdmin))
	allowed := admit(t, p, pipeline.Create(pod("web", ""), pipeline.AsUser("alice")))
	assert.Contains(t, allowed.String(), `authorize RBAC: allowed by RoleBinding "owners/default" of ClusterRole "admin" to User "alice"`)

	denied := admit(t, p, pipeline.Create(pod("web", ""), pipeline.AsUser("bob")))
	assert.True(t, apierrors.IsForbidden(denied.Err()))
	assert.Equal(t, pipeline.StageAuthorize, denied.Violations()[0].Stage)
}

func TestAClusterAggregatesNoRoles(t *testing.T) {
	for assume, want := range map[bool]bool{true: false, false: true} {
		cluster, err := newPipeline(t, builtin.RBAC(), load(aliceIsAdmin), pipeline.AssumeControllers(assume)).NewCluster()
		require.NoError(t, err)
		config, err := cluster.RESTConfigFor("alice")
		require.NoError(t, err)
		_, err = kubernetes.NewForConfigOrDie(config).CoreV1().Pods("default").List(t.Context(), metav1.ListOptions{})
		assert.Equal(t, want, apierrors.IsForbidden(err), err)
		require.NoError(t, cluster.Close())
	}
}

func TestWithoutRBACNothingMisleads(t *testing.T) {
	asAlice := pipeline.Create(pod("web", ""), pipeline.AsUser("alice"))
	assert.Contains(t, admit(t, newPipeline(t, builtin.Kinds()), asAlice).String(), "RBAC is off")

	p := newPipeline(t, builtin.Kinds(), load(aliceIsAdmin))
	review := pipeline.Create(pipeline.YAML("{apiVersion: authorization.k8s.io/v1, kind: SubjectAccessReview, spec: {user: bob, resourceAttributes: {verb: get}}}"))
	for _, request := range []pipeline.Request{asAlice, review} {
		_, err := p.Admit(t.Context(), request)
		assert.ErrorIs(t, err, pipeline.ErrUnsupported)
		assert.ErrorContains(t, err, "builtin.RBAC()")
	}
}
