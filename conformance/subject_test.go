package conformance

import (
	"strings"
	"testing"

	"k8s.io/client-go/rest"
)

// startSubject returns a fresh instance of the server that is compared with
// the real one, with some admission plugins enabled beside the default ones.
func startSubject(t *testing.T, plugins ...string) *rest.Config {
	t.Helper()
	return startReal(t, withoutWatchCache, "--enable-admission-plugins="+strings.Join(plugins, ","))
}
