package conformance

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/gateway-api/pkg/consts"

	"github.com/admitsim/admitsim/internal/replay"
)

const gatewayGroup = "gateway.networking.k8s.io"

// TestGatewayAPI installs the standard channel's definitions, and sends the project's valid and invalid examples.
func TestGatewayAPI(t *testing.T) {
	module := moduleDir(t, "sigs.k8s.io/gateway-api")
	read := func(dir, group string) []manifest {
		return slices.DeleteFunc(readManifests(t, filepath.Join(module, dir)), func(m manifest) bool { return m.GroupVersionKind().Group != group })
	}
	definitions := read("config/crd/standard", "apiextensions.k8s.io")
	valid := read("examples/standard", gatewayGroup)
	invalid := read("hack/invalid-examples/standard", gatewayGroup)
	assert.Len(t, definitions, 10)
	assert.Len(t, valid, 92)
	assert.Len(t, invalid, 32)

	pair := newPair(t, startReal(t), startSubject(t), replay.Options{})
	for _, definition := range definitions {
		require.Equal(t, "standard", definition.GetAnnotations()[consts.ChannelAnnotation])
		object := toJSON(t, definition.Object)
		// A dry run shows the whole defaulted definition, with no controller racing to write to it.
		expect(t, pair, true, replay.Step{Verb: "create", Object: object, DryRun: true})
		_, err := pair.Define(t.Context(), replay.Step{Verb: "create", Object: object})
		require.NoError(t, err)
	}
	namespaces := map[string]bool{"": true, "default": true}
	for _, m := range slices.Concat(valid, invalid) {
		if name := m.GetNamespace(); !namespaces[name] {
			namespaces[name] = true
			expect(t, pair, true, replay.Step{Verb: "create", Object: fmt.Appendf(nil, `{"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": %q}}`, name)})
		}
	}

	for _, m := range valid {
		t.Run("valid/"+m.file+"/"+m.GetName(), func(t *testing.T) {
			object := toJSON(t, m.Object)
			expect(t, pair, true, replay.Step{Verb: "create", Object: object})
			expect(t, pair, true, replay.Step{Verb: "apply", Object: object, Force: true})
			expect(t, pair, true, replay.Step{Verb: "delete", Object: object}) // examples share names
		})
	}
	for _, m := range invalid {
		t.Run("invalid/"+m.file, func(t *testing.T) {
			expect(t, pair, false, replay.Step{Verb: "create", Object: toJSON(t, m.Object)})
		})
	}
}
