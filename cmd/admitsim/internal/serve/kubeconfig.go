package serve

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime"
	clientcmdv1 "k8s.io/client-go/tools/clientcmd/api/v1"
	"sigs.k8s.io/yaml"

	"github.com/admitsim/admitsim/internal/output/safefile"
)

const (
	// name is that of the cluster, the user and the context.
	name = "admitsim"
	// marker names an extension of the cluster. Unlike a comment, that survives kubectl config.
	marker = "admitsim-serve"
)

// KubeconfigFile is where a kubeconfig may be written without destroying something of the user's.
func KubeconfigFile(path string) safefile.File {
	return safefile.File{Path: path, Foreign: foreignKubeconfig, Remedy: "give --kubeconfig another path", Private: true}
}

func foreignKubeconfig(data []byte) string {
	var config clientcmdv1.Config
	switch err := yaml.Unmarshal(data, &config); {
	case err != nil || !slices.ContainsFunc(config.Clusters, isMarked):
		return "admitsim serve did not write"
	case len(config.Clusters) > 1 || slices.ContainsFunc(config.AuthInfos, func(user clientcmdv1.NamedAuthInfo) bool { return user.Name != name }):
		return "holds clusters or users that admitsim serve did not write"
	}
	return ""
}

func isMarked(cluster clientcmdv1.NamedCluster) bool {
	return slices.ContainsFunc(cluster.Cluster.Extensions, func(e clientcmdv1.NamedExtension) bool { return e.Name == marker })
}

// writeKubeconfig marks a cluster's kubeconfig and writes it. It returns the server's address.
func writeKubeconfig(path string, kubeconfig []byte) (string, error) {
	var config clientcmdv1.Config
	if err := yaml.Unmarshal(kubeconfig, &config); err != nil {
		return "", err
	}
	cluster := &config.Clusters[0].Cluster
	cluster.Extensions = []clientcmdv1.NamedExtension{{Name: marker, Extension: runtime.RawExtension{Raw: []byte(`{"version":1}`)}}}
	marked, err := yaml.Marshal(config)
	if err != nil {
		return "", err
	}
	return cluster.Server, KubeconfigFile(path).Write(marked)
}
