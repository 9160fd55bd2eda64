package upstream

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apiserver/pkg/features"
	"k8s.io/apiserver/pkg/util/feature"
	"k8s.io/component-base/featuregate"
	"k8s.io/klog/v2"
)

// unsimulated are the gates that act on parts of the server which are ours, and which
// know only the default.
var unsimulated = []featuregate.Feature{
	features.CBORServingAndStorage, features.OpenAPIEnums, features.ShardedListAndWatch, features.StorageVersionAPI, features.StorageVersionHash,
}

// RetiredGates were in older releases, and have left the code together with what they switched.
var RetiredGates = []struct {
	From, Until Release
	On, Locked  bool
	Names       []string
}{
	{34, 34, on, true, []string{
		"ComponentSLIs", "CronJobsScheduledAnnotation", "LoadBalancerIPMode", "PodIndexLabel", "ProbeHostPodSecurityStandards",
		"SizeMemoryBackedVolumes", "StatefulSetAutoDeletePVC", "StrictCostEnforcementForVAP", "StrictCostEnforcementForWebhooks",
	}},
	{34, 35, on, true, []string{
		"CSIMigrationPortworx", "HonorPVReclaimPolicy", "MemoryManager", "ServiceTrafficDistribution", "StructuredAuthorizationConfiguration",
		"TopologyAwareHints",
	}},
	{34, 36, on, true, []string{
		"APIServerTracing", "AnonymousAuthConfigurableEndpoints", "AnyVolumeDataSource", "AuthorizeNodeWithSelectors", "AuthorizeWithSelectors",
		"BtreeWatchCache", "ConsistentListFromCache", "JobBackoffLimitPerIndex", "JobPodReplacementPolicy", "JobSuccessPolicy",
		"LogarithmicScaleDown", "OrderedNamespaceDeletion", "PodLifecycleSleepAction", "PodLifecycleSleepActionAllowZero",
		"RelaxedDNSSearchValidation", "ResilientWatchCacheInitialization", "RetryGenerateName", "SchedulerQueueingHints", "SidecarContainers",
		"StreamingCollectionEncodingToJSON", "StreamingCollectionEncodingToProtobuf", "StructuredAuthenticationConfiguration",
	}},
	{34, 34, off, true, []string{"AllowServiceLBStatusOnNonLB"}},
	{34, 35, off, true, []string{"WatchFromStorageWithoutResourceVersion"}},
	{34, 34, off, false, []string{"UserNamespacesPodSecurityStandards"}},
	{34, 35, off, false, []string{"InPlacePodVerticalScalingAllocatedStatus", "InTreePluginPortworxUnregister"}},
	{34, 36, on, false, []string{"PreventStaticPodAPIReferences"}},
	{35, 36, off, false, []string{"GangScheduling"}},
	{36, 36, off, false, []string{"WorkloadAwarePreemption"}},
}

// quietGate is what upstream's gate has for setting it without a line in the log.
type quietGate interface {
	featuregate.MutableFeatureGateWithLogger
	featuregate.MutableVersionedFeatureGateWithLogger
}

// configure takes a gate from the settings before to s.
func configure(gate featuregate.MutableVersionedFeatureGate, before, s Settings) error {
	values, err := s.liveGates()
	if err != nil {
		return err
	}
	if earlier, _ := before.liveGates(); len(earlier) > 0 {
		for name := range gate.GetAllVersioned() {
			// What was not set by name may have been by AllAlpha or AllBeta.
			if _, ours := earlier[string(name)]; ours || !gate.ExplicitlySet(name) {
				err = errors.Join(err, gate.ResetFeatureValueToDefault(name))
			}
		}
	}
	var discard klog.Logger
	release, quiet := s.release(), gate.(quietGate)
	err = errors.Join(err, quiet.SetEmulationVersionAndMinCompatibilityVersionWithLogger(discard, release.Version(), release.Compatibility()))
	if err != nil || len(values) == 0 {
		return err
	}
	defaults := gate.DeepCopy()
	if err := quiet.SetFromMapWithLogger(discard, values); err != nil {
		return err
	}
	for _, name := range unsimulated {
		if value := gate.Enabled(name); value != defaults.Enabled(name) {
			err = errors.Join(err, notSimulated(string(name), value))
		}
	}
	return err
}

// liveGates returns the values for upstream's gate, which knows no retired one.
func (s Settings) liveGates() (map[string]bool, error) {
	values := map[string]bool{}
	maps.Copy(values, s.Gates)
	if _, given := values[string(features.DeclarativeValidationBeta)]; s.release() == 36 && !given {
		// 1.36 has it on, but only a few alpha kinds heed it there.
		values[string(features.DeclarativeValidationBeta)] = false
	}
	var errs []error
	for _, retired := range RetiredGates {
		for _, name := range retired.Names {
			value, given := values[name]
			if !given || s.release() < retired.From || s.release() > retired.Until {
				continue
			}
			switch delete(values, name); {
			case value == retired.On:
			case retired.Locked:
				errs = append(errs, fmt.Errorf("cannot set feature gate %s to %t, feature is locked to %t", name, value, retired.On))
			default:
				errs = append(errs, notSimulated(name, value))
			}
		}
	}
	return values, errors.Join(errs...)
}

func notSimulated(gate string, value bool) error {
	return fmt.Errorf("the feature gate %s=%t is not simulated; set %[1]s=%[3]t or leave it out", gate, value, !value)
}

func sameGates(a, b featuregate.MutableVersionedFeatureGate) bool {
	for name := range a.GetAllVersioned() {
		if a.Enabled(name) != b.Enabled(name) {
			return false
		}
	}
	return true
}

// GateDefault returns a gate's default in the release, and whether Set can change it there.
func (r Release) GateDefault(name string) (enabled, settable bool) {
	for _, spec := range feature.DefaultMutableFeatureGate.GetAllVersioned()[featuregate.Feature(name)] {
		if r.Version().AtLeast(spec.Version) && (spec.MinCompatibilityVersion == nil || r.Compatibility().AtLeast(spec.MinCompatibilityVersion)) {
			enabled, settable = spec.Default, !spec.LockToDefault
		}
	}
	return enabled, settable && !slices.Contains(unsimulated, featuregate.Feature(name))
}
