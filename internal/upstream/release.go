package upstream

import (
	"fmt"
	"maps"
	"regexp"
	"runtime"
	"slices"
	"strconv"

	utilversion "k8s.io/apimachinery/pkg/util/version"
	"k8s.io/apimachinery/pkg/version"
	"k8s.io/apiserver/pkg/cel/environment"
)

// A Release is a minor version of Kubernetes 1.
type Release int

// Newest is the release whose modules are linked in. It can answer as those back to Oldest.
const (
	Oldest Release = 34
	Newest Release = 37
)

// gitVersions are the builds whose answers are recorded. A library carries no version
// stamp, so upstream cannot tell its own.
var gitVersions = map[Release]string{34: "v1.34.4", 35: "v1.35.4", 36: "v1.36.3", 37: "v1.37.2"}

// Releases returns those from Oldest to Newest.
func Releases() []Release { return slices.Sorted(maps.Keys(gitVersions)) }

// ReleaseNames returns Releases as users write them.
func ReleaseNames() (names []string) {
	for _, release := range Releases() {
		names = append(names, release.String())
	}
	return names
}

// RangeError is the error for a release that is too old or too new.
type RangeError struct {
	Text    string
	Nearest Release
}

func (e *RangeError) Error() string {
	return fmt.Sprintf("Kubernetes %s is not simulated; the releases are %s to %s", e.Text, Oldest, Newest)
}

var releasePattern = regexp.MustCompile(`^v?1\.([1-9]\d{0,3})(\.\d+([-+]\S+)?)?$`)

// ParseRelease reads 1.35, or a whole version such as v1.35.2-gke.1. With a
// *RangeError, it still returns the release.
func ParseRelease(text string) (Release, error) {
	match := releasePattern.FindStringSubmatch(text)
	if match == nil {
		return 0, fmt.Errorf("%q is not a release of Kubernetes; the releases are %s to %s", text, Oldest, Newest)
	}
	minor, _ := strconv.Atoi(match[1]) // it is a few digits
	r := Release(minor)
	if nearest := min(max(r, Oldest), Newest); nearest != r {
		return r, &RangeError{text, nearest}
	}
	return r, nil
}

// GitVersion returns the exact version that r stands for, such as v1.37.2.
func (r Release) GitVersion() string { return gitVersions[r] }

func (r Release) String() string { return fmt.Sprintf("1.%d", int(r)) }

// Version returns the release in upstream's own type.
func (r Release) Version() *utilversion.Version { return utilversion.MajorMinor(1, uint(r)) }

// Compatibility returns the release before r. So that it can be rolled back, a
// server accepts only the CEL functions and string formats which that one knows.
func (r Release) Compatibility() *utilversion.Version { return (r - 1).Version() }

// CELEnvironment returns the CEL libraries and options of the release.
func (r Release) CELEnvironment() *environment.EnvSet {
	return environment.MustBaseEnvSet(r.Compatibility())
}

// Info returns what the server says at /version.
func Info() version.Info {
	minor := strconv.Itoa(int(Current()))
	return version.Info{
		Major: "1", Minor: minor, EmulationMajor: "1", EmulationMinor: minor,
		MinCompatibilityMajor: "1", MinCompatibilityMinor: strconv.Itoa(int(Current() - 1)), GitVersion: Current().GitVersion(),
		GoVersion: runtime.Version(), Compiler: runtime.Compiler, Platform: runtime.GOOS + "/" + runtime.GOARCH,
	}
}
