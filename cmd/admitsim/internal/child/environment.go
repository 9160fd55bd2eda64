package child

import (
	"slices"
	"strings"
)

// The variables by which a client finds a cluster, or proves who it is there.
var (
	clusterVariables = []string{
		"KUBECONFIG", "KUBERNETES_MASTER", "KUBERNETES_SERVICE_HOST", "KUBERNETES_SERVICE_PORT",
		"HELM_DRIVER_SQL_CONNECTION_STRING", "HELMFILE_KUBE_CONTEXT",
		// Terraform's providers
		"KUBE_HOST", "KUBE_USER", "KUBE_PASSWORD", "KUBE_TOKEN", "KUBE_INSECURE", "KUBE_TLS_SERVER_NAME", "KUBE_PROXY_URL",
		"KUBE_CLUSTER_CA_CERT_DATA", "KUBE_LOAD_CONFIG_FILE",
	}
	clusterPrefixes = []string{"HELM_KUBE", "KUBE_CONFIG", "KUBE_CTX", "KUBE_CLIENT_"}
)

func findsCluster(variable string) bool {
	return slices.Contains(clusterVariables, variable) ||
		slices.ContainsFunc(clusterPrefixes, func(prefix string) bool { return strings.HasPrefix(variable, prefix) })
}

// environment returns the user's variables, with every way to a cluster leading to one kubeconfig.
func environment(inherited []string, kubeconfig, cache string) []string {
	kept := slices.DeleteFunc(slices.Clone(inherited), func(entry string) bool {
		variable, _, _ := strings.Cut(entry, "=")
		return findsCluster(variable) || entry == "HELM_DRIVER=sql"
	})
	// A kuberc can give kubectl a default for --server or --kubeconfig.
	return append(kept, "KUBECONFIG="+kubeconfig, "KUBE_CONFIG_PATH="+kubeconfig, "KUBECACHEDIR="+cache, "KUBERC=off")
}
