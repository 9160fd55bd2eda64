package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// BenchmarkKustomizations checks a repository in which each has its own folder, namespace and variables,
// and depends on the one before. Compare the two sizes.
func BenchmarkKustomizations(b *testing.B) {
	for _, size := range []int{50, 500} {
		dir := b.TempDir()
		write := func(name, text string) {
			require.NoError(b, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
			require.NoError(b, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
		}
		var all strings.Builder
		for i := range size {
			fmt.Fprintf(&all, `---
{apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: app%d, namespace: flux-system}, spec: {path: apps/%[1]d, prune: true,
  targetNamespace: app%[1]d, dependsOn: [{name: app%d}], postBuild: {substitute: {IMAGE: shop}}, sourceRef: {kind: GitRepository, name: flux-system}}}
`, i, i-1)
			write(fmt.Sprintf("apps/%d/kustomization.yaml", i), "resources: [app.yaml]\nconfigMapGenerator: [{name: settings, literals: [a=b]}]")
			write(fmt.Sprintf("apps/%d/app.yaml", i), `{apiVersion: v1, kind: Namespace, metadata: {name: app}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: app}, spec: {selector: {matchLabels: {a: b}},
  template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: "${IMAGE}"}]}}}}`)
		}
		write("cluster/apps.yaml", all.String())
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				cmd := exec.CommandContext(b.Context(), "admitsim", "check", "-q", "--via", "flux", ".")
				cmd.Dir = dir
				output, err := cmd.CombinedOutput()
				require.NoError(b, err, "%s", output)
				require.Contains(b, string(output), fmt.Sprint(3*size, " admitted"))
			}
		})
	}
}
