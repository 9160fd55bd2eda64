package child

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOtherCluster(t *testing.T) {
	for _, c := range []struct {
		args []string
		want string
	}{
		{[]string{"kubectl", "apply", "--server-side", "-f", "app.yaml"}, ""},
		{[]string{"helm", "template", "-s", "templates/app.yaml", "."}, ""},
		{[]string{"sh", "-c", "kubectl version && helm template -s app.yaml . | kubectl apply -f -"}, ""},
		{[]string{"kubectl", "run", "web", "--image=web", "--", "serve", "-static"}, ""},
		{[]string{"sh", "-c", `test -s "$KUBECONFIG" && printenv KUBECONFIG`}, ""},
		{[]string{"helm", "install", "--set", "args={--server=db}", "web", "."}, ""},
		{[]string{"kubectl", "--kubeconfig", "prod", "get", "pods"}, "--kubeconfig"},
		{[]string{"helm", "list", "--kube-apiserver=https://prod.example.com"}, "--kube-apiserver"},
		{[]string{"/usr/bin/kubectl", "get", "pods", "-s", "https://prod.example.com"}, "-s"},
		{[]string{"oc", "-shttps://prod.example.com", "get", "pods"}, "-s"},
		{[]string{"sh", "-c", "true; kubectl get pods \\\n -s=prod.example.com"}, "-s"},
		{[]string{"sh", "-c", "echo $(kubectl '--server=prod.example.com' version)"}, "--server"},
		{[]string{"env", "KUBECONFIG=prod", "helm", "list"}, "KUBECONFIG"},
		{[]string{"sh", "-c", "export HELM_KUBEAPISERVER=prod.example.com;helm list"}, "HELM_KUBEAPISERVER"},
		{[]string{"sh", "-c", "unset KUBECONFIG; helm list"}, "KUBECONFIG"},
		{[]string{"env", "-u", "KUBECONFIG", "helm", "list"}, "KUBECONFIG"},
		{[]string{"env", "-i", "helm", "list"}, "env -i"},
	} {
		assert.Equal(t, c.want, OtherCluster(c.args), "%q", c.args)
	}
}

func TestEnvironmentLeadsToOneCluster(t *testing.T) {
	inherited := []string{
		"PATH=/bin", "KUBECONFIG=prod", "KUBERNETES_SERVICE_HOST=10.0.0.1", "HELM_KUBETOKEN=t", "HELM_NAMESPACE=shop", "HELM_DRIVER=sql",
		"KUBE_CONFIG_PATHS=a:b", "KUBE_CTX_CLUSTER=prod", "KUBE_HOST=prod.example.com", "KUBE_NAMESPACE=shop",
	}
	assert.Equal(t, []string{
		"PATH=/bin", "HELM_NAMESPACE=shop", "KUBE_NAMESPACE=shop",
		"KUBECONFIG=ours", "KUBE_CONFIG_PATH=ours", "KUBECACHEDIR=cache", "KUBERC=off",
	}, environment(inherited, "ours", "cache"))
}
