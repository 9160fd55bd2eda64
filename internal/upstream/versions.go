package upstream

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// OptionalVersions are, by group, the versions that the server knows and serves only if
// --runtime-config says so. Each list is in the order of discovery.
var OptionalVersions = map[string][]string{
	"admissionregistration.k8s.io": {"v1beta1", "v1alpha1"},
	"authentication.k8s.io":        {"v1beta1", "v1alpha1"},
	"certificates.k8s.io":          {"v1beta1", "v1alpha1"},
	"coordination.k8s.io":          {"v1beta1", "v1alpha2"},
	"flowcontrol.apiserver.k8s.io": {"v1beta3", "v1beta2", "v1beta1"},
	"lifecycle.k8s.io":             {"v1alpha1"},
	"networking.k8s.io":            {"v1beta1"},
	"resource.k8s.io":              {"v1beta2", "v1beta1", "v1alpha3"},
	"scheduling.k8s.io":            {"v1beta1", "v1alpha3"},
	"storage.k8s.io":               {"v1beta1", "v1alpha1"},
	"storagemigration.k8s.io":      {"v1beta1"},
}

// DefaultVersions returns the versions of a group that the release serves by default.
func (r Release) DefaultVersions(group string) []string {
	switch {
	case !slices.Contains(Groups, group) || group == "storagemigration.k8s.io" && r < 37:
		return nil
	case group == "autoscaling":
		return []string{"v2", "v1"}
	}
	return []string{"v1"}
}

// ServesByDefault reports whether the release serves a built-in group version by default.
func (r Release) ServesByDefault(gv schema.GroupVersion) bool {
	return slices.Contains(r.DefaultVersions(gv.Group), gv.Version)
}

// CanServe reports whether the runtime config can switch a group version on.
func CanServe(gv schema.GroupVersion) bool {
	return Newest.ServesByDefault(gv) || slices.Contains(OptionalVersions[gv.Group], gv.Version)
}

// essential are the groups whose stable version a cluster here cannot start without.
var essential = []string{
	"", "admissionregistration.k8s.io", "apiextensions.k8s.io", "apiregistration.k8s.io", "flowcontrol.apiserver.k8s.io",
	"networking.k8s.io", "rbac.authorization.k8s.io", "scheduling.k8s.io",
}

// checkRuntimeConfig refuses what the server would, and also the keys that it passes over.
func checkRuntimeConfig(config map[string]string) error {
	var errs []error
	for _, key := range slices.Sorted(maps.Keys(config)) {
		if err := checkRuntimeKey(key, config[key]); err != nil {
			errs = append(errs, fmt.Errorf("the runtime config %s=%s: %w", key, config[key], err))
		}
	}
	return errors.Join(errs...)
}

func checkRuntimeKey(key, value string) error {
	enabled := value == "true" || value == "" && !strings.HasPrefix(key, "api/") // as in --runtime-config=batch/v1
	if !enabled && value != "false" {
		return errors.New("the value is neither true nor false")
	}
	parts := strings.Split(key, "/")
	var gv schema.GroupVersion
	switch {
	case key == "api/alpha" || key == "api/beta":
		return nil
	case key == "api/all" || key == "api/ga" || key == "v1" || key == "api/v1":
		gv.Version = "v1"
	case (len(parts) == 2 || len(parts) == 3) && key == strings.ToLower(key):
		gv.Group, gv.Version = parts[0], parts[1]
	default:
		return errors.New("the key is not GROUP/VERSION, GROUP/VERSION/RESOURCE, api/all, api/ga, api/beta or api/alpha, in lower case")
	}
	switch {
	case !IsBuiltIn(gv.Group):
		return fmt.Errorf("unknown api groups %s", gv)
	case enabled && !CanServe(gv):
		return fmt.Errorf("%s is not simulated", gv)
	case !enabled && gv.Version == "v1" && slices.Contains(essential, gv.Group):
		return errors.New("a server without it is not simulated")
	}
	return nil
}
