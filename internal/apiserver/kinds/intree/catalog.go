package intree

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/registry/rest"
	"k8s.io/apiserver/pkg/server/resourceconfig"
	serverstorage "k8s.io/apiserver/pkg/server/storage"
	"k8s.io/apiserver/pkg/util/feature"
	"k8s.io/kubernetes/pkg/api/legacyscheme"
	"k8s.io/kubernetes/pkg/features"

	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/internal/apiserver/api"
	"github.com/admitsim/admitsim/internal/apiserver/crd"
	"github.com/admitsim/admitsim/internal/upstream"
)

// Catalog is what kube-apiserver serves, in the order in which it lists it.
var Catalog = sync.OnceValue(func() *apiserver.Catalog {
	made := []*api.Version{core, networking, rbacGroup, scheduling, flowcontrol, apiRegistration(), crd.Definitions}
	var served []*api.Version
	for _, group := range allGroups {
		var versions []*api.Version
		for _, name := range upstream.Current().DefaultVersions(group) {
			v := version(group, name)
			if i := slices.IndexFunc(made, func(other *api.Version) bool { return other.GroupVersion == v.GroupVersion }); i >= 0 {
				v = made[i]
			}
			versions = append(versions, v)
		}
		served = append(served, slices.DeleteFunc(withOptional(group, versions), func(v *api.Version) bool {
			return providers[group] != nil && !isCertain(v.GroupVersion) && !hasResources(v)
		})...)
	}
	return apiserver.NewCatalog(served...)
})

// allGroups ends with the one that has no stable version.
var allGroups = append(slices.Clone(upstream.Groups), "lifecycle.k8s.io")

// resourceConfig is the default one with the runtime config laid over it.
var resourceConfig = sync.OnceValue(func() *serverstorage.ResourceConfig {
	config, release := serverstorage.NewResourceConfig(), upstream.Current()
	for _, group := range allGroups {
		for _, name := range slices.Concat(release.DefaultVersions(group), upstream.OptionalVersions[group]) {
			gv := schema.GroupVersion{Group: group, Version: name}
			config.GroupVersionConfigs[gv] = release.ServesByDefault(gv)
		}
	}
	// Of the keys that the merge refuses, upstream.Set lets through only those that switch off
	// a version which the scheme has lost.
	settings, _ := upstream.InForce()
	overrides := settings.RuntimeConfig
	maps.DeleteFunc(overrides, func(key, value string) bool {
		_, err := resourceconfig.MergeAPIResourceConfigs(serverstorage.NewResourceConfig(), map[string]string{key: value}, legacyscheme.Scheme)
		return err != nil
	})
	merged, _ := resourceconfig.MergeAPIResourceConfigs(config, overrides, legacyscheme.Scheme)
	return merged
})

// switchedOn returns the registries that the runtime config leaves on.
func switchedOn(gv schema.GroupVersion, registries map[string]rest.Storage) map[string]rest.Storage {
	maps.DeleteFunc(registries, func(path string, _ rest.Storage) bool {
		resource, _, _ := strings.Cut(path, "/")
		return !resourceConfig().ResourceEnabled(gv.WithResource(resource))
	})
	return registries
}

// isCertain reports whether a version is known to have resources without being set up.
func isCertain(gv schema.GroupVersion) bool {
	config := resourceConfig()
	return upstream.Current().ServesByDefault(gv) && config.GroupVersionConfigs[gv] && len(config.ResourceConfigs) == 0 &&
		(gv.Group != "storagemigration.k8s.io" || feature.DefaultFeatureGate.Enabled(features.StorageVersionMigrator))
}

// hasResources sets a version up. Its gates or the release may leave it empty, and then it is not served.
func hasResources(v *api.Version) bool {
	resources, err := v.Resources()
	return len(resources) > 0 || err != nil // which the first request for it reports
}

// withOptional adds to a group's default versions those that the runtime config switches on.
func withOptional(group string, versions []*api.Version) []*api.Version {
	defaults := len(versions)
	for _, name := range upstream.OptionalVersions[group] {
		if isAskedFor(group, name) {
			versions = append(versions, version(group, name))
		}
	}
	if len(versions) == defaults {
		return versions
	}
	mapper := &groupEquivalents{}
	for _, v := range versions {
		v.Equivalents = mapper
	}
	mapper.EquivalentResourceMapper = equivalentsOf(versions)
	return versions
}

func isAskedFor(group, name string) bool {
	gv, config := schema.GroupVersion{Group: group, Version: name}, resourceConfig()
	for resource, enabled := range config.ResourceConfigs {
		if enabled && resource.GroupVersion() == gv {
			return true
		}
	}
	return config.GroupVersionConfigs[gv]
}

// groupEquivalents is handed to the versions of a group before they are set up, and filled in after.
type groupEquivalents struct {
	runtime.EquivalentResourceMapper
}

func equivalentsOf(versions []*api.Version) runtime.EquivalentResourceMapper {
	registry := runtime.NewEquivalentResourceRegistry()
	for _, v := range versions {
		resources, _ := v.Resources() // the first request for it reports an error
		for _, r := range resources {
			registry.RegisterKindFor(r.Scope.Resource, r.Scope.Subresource, r.Scope.Kind)
		}
	}
	return registry
}
