package upstream

import (
	"fmt"
	"runtime"
	"strconv"

	utilversion "k8s.io/apimachinery/pkg/util/version"
	"k8s.io/apimachinery/pkg/version"
	"k8s.io/apiserver/pkg/cel/environment"
)

// A Release is a minor version of Kubernetes 1.
type Release int

// Newest is the release whose modules are linked in, and NewestVersion its exact
// version. A library build carries no version stamp, so upstream cannot tell.
const (
	Newest        Release = 37
	NewestVersion         = "v1.37.2"
)

// Current returns the release that the process answers as.
func Current() Release { return Newest }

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
		MinCompatibilityMajor: "1", MinCompatibilityMinor: strconv.Itoa(int(Current() - 1)), GitVersion: NewestVersion,
		GoVersion: runtime.Version(), Compiler: runtime.Compiler, Platform: runtime.GOOS + "/" + runtime.GOARCH,
	}
}
