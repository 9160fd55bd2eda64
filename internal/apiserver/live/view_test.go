package live_test

import (
	"bytes"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A package whose types reach the informers takes four times as long to compile, and so does
// each package of a user's that names those types.
func TestOnlyThePluginsReachTheInformers(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs the whole module, built without the race detector")
	}
	const module = "github.com/admitsim/admitsim/"
	listed, err := exec.CommandContext(t.Context(), "go", "list", "-export", "-f", "{{if .Export}}{{.ImportPath}} {{.Export}}{{end}}", module+"...").Output()
	require.NoError(t, err)

	var reaching []string
	for line := range strings.Lines(string(listed)) {
		name, archive, _ := strings.Cut(strings.TrimSpace(line), " ")
		compiled, err := os.ReadFile(archive)
		require.NoError(t, err)
		if bytes.Contains(compiled, []byte("k8s.io/client-go/tools/cache.DeletedObject[")) {
			reaching = append(reaching, strings.TrimPrefix(name, module))
		}
	}
	assert.ElementsMatch(t, []string{
		"internal/apiserver/admission/chain", "internal/apiserver/admission/policies", "internal/apiserver/admission/webhooks",
		"internal/apiserver/kinds/intree", "internal/apiserver/live",
	}, reaching)
}
