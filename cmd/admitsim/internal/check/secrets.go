package check

import (
	"cmp"
	"encoding/base64"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

const (
	masked = "***"
	// shortestSecret keeps a value such as "1" from blotting out every message.
	shortestSecret = 3
)

var (
	secretKind   = schema.GroupKind{Kind: "Secret"}
	secretFields = []string{"data", "stringData"}
)

// maskOf returns a function that hides the values of a Secret, given in any number of versions.
func maskOf(versions ...map[string]any) func(string) string {
	var values []string
	for _, secret := range versions {
		for _, field := range secretFields {
			entries, _ := secret[field].(map[string]any)
			for _, entry := range entries {
				value, _ := entry.(string)
				decoded, _ := base64.StdEncoding.DecodeString(value)
				if field == "stringData" {
					decoded = base64.StdEncoding.AppendEncode(nil, []byte(value))
				}
				values = append(values, value, string(decoded), strings.TrimSpace(value), strings.TrimSpace(string(decoded)))
			}
		}
	}
	// The longest comes first, since one value may hold another.
	slices.SortFunc(values, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	var pairs []string
	for _, value := range slices.Compact(values) {
		if len(value) >= shortestSecret {
			pairs = append(pairs, value, masked)
		}
	}
	return strings.NewReplacer(pairs...).Replace
}

// maskSecret hides the values of a saved Secret, and their copies in its annotations.
func maskSecret(secret map[string]any, mask func(string) string) {
	for _, field := range secretFields {
		entries, _ := secret[field].(map[string]any)
		for key := range entries {
			entries[key] = masked
		}
	}
	metadata, _ := secret["metadata"].(map[string]any)
	annotations, _ := metadata["annotations"].(map[string]any)
	for key := range annotations {
		if annotations[key] = mask(text(annotations, key)); key == corev1.LastAppliedConfigAnnotation {
			annotations[key] = masked
		}
	}
}
