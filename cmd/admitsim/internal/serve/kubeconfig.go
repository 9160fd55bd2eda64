package serve

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"k8s.io/apimachinery/pkg/runtime"
	clientcmdv1 "k8s.io/client-go/tools/clientcmd/api/v1"
	"sigs.k8s.io/yaml"
)

const (
	// name is that of the cluster, the user and the context.
	name = "admitsim"
	// marker names an extension of the cluster. Unlike a comment, that survives kubectl config.
	marker = "admitsim-serve"
)

func newKubeconfig(address string, authority []byte, token string) clientcmdv1.Config {
	return clientcmdv1.Config{
		APIVersion: "v1", Kind: "Config", CurrentContext: name,
		Clusters: []clientcmdv1.NamedCluster{{Name: name, Cluster: clientcmdv1.Cluster{
			Server: address, CertificateAuthorityData: authority,
			Extensions: []clientcmdv1.NamedExtension{{Name: marker, Extension: runtime.RawExtension{Raw: []byte(`{"version":1}`)}}},
		}}},
		AuthInfos: []clientcmdv1.NamedAuthInfo{{Name: name, AuthInfo: clientcmdv1.AuthInfo{Token: token}}},
		Contexts:  []clientcmdv1.NamedContext{{Name: name, Context: clientcmdv1.Context{Cluster: name, AuthInfo: name}}},
	}
}

// CheckKubeconfig returns an error if writing to path would destroy something of the user's.
func CheckKubeconfig(path string) error {
	refuse := func(why string) error {
		return fmt.Errorf("will not overwrite %s, which %s; give --kubeconfig another path", path, why)
	}
	switch info, err := os.Lstat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case info.Mode()&fs.ModeSymlink != 0:
		return refuse("is a symbolic link")
	case !info.Mode().IsRegular():
		return refuse("is not a regular file")
	case info.Size() == 0: // as mktemp makes it
		return nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var config clientcmdv1.Config
	switch err := yaml.Unmarshal(data, &config); {
	case err != nil || !slices.ContainsFunc(config.Clusters, isMarked):
		return refuse("admitsim serve did not write")
	case len(config.Clusters) > 1 || slices.ContainsFunc(config.AuthInfos, func(user clientcmdv1.NamedAuthInfo) bool { return user.Name != name }):
		return refuse("holds clusters or users that admitsim serve did not write")
	}
	return nil
}

func isMarked(cluster clientcmdv1.NamedCluster) bool {
	return slices.ContainsFunc(cluster.Cluster.Extensions, func(e clientcmdv1.NamedExtension) bool { return e.Name == marker })
}

// writeKubeconfig makes the file appear whole, and never readable by others.
func writeKubeconfig(path string, config clientcmdv1.Config) error {
	data, err := yaml.Marshal(config)
	if err != nil {
		return err
	}
	temporary, err := os.CreateTemp(filepath.Dir(path), ".admitsim-*")
	if err != nil {
		if pathErr := new(fs.PathError); errors.As(err, &pathErr) {
			err = pathErr.Err // the temporary name would only confuse
		}
		return fmt.Errorf("writing %s: %w", path, err)
	}
	defer os.Remove(temporary.Name())
	_, err = temporary.Write(data)
	if err := errors.Join(err, temporary.Close()); err != nil {
		return fmt.Errorf("writing %s: %w", path, err)
	}
	if err := CheckKubeconfig(path); err != nil {
		return err
	}
	return os.Rename(temporary.Name(), path)
}
