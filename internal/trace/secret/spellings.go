package secret

import (
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

// values is the set of all that Secrets hold, as text.
type values map[string]bool

func (v values) addSecret(obj map[string]any) {
	for name, field := range obj {
		if IsPublic(fieldref.Path{{Key: name}}) {
			continue
		}
		entries, isMap := field.(map[string]any)
		if !isMap {
			v.add(field)
		}
		for _, entry := range entries {
			v.add(entry)
		}
	}
	// kubectl keeps an earlier version, whose values may differ.
	var applied map[string]any
	text, _, _ := unstructured.NestedString(obj, "metadata", "annotations", corev1.LastAppliedConfigAnnotation)
	if json.Unmarshal([]byte(text), &applied) == nil {
		v.addSecret(applied)
	}
}

// add takes what stands in the place of a value. Without quotes, YAML reads a value as any type.
func (v values) add(value any) {
	switch value := value.(type) {
	case map[string]any:
		for key, field := range value {
			v.add(key)
			v.add(field)
		}
	case []any:
		for _, item := range value {
			v.add(item)
		}
	case string:
		v[value] = true
		if decoded, err := base64.StdEncoding.DecodeString(value); err == nil {
			v[string(decoded)] = true
		}
	case int64:
		v[strconv.FormatInt(value, 10)] = true
		v.add(float64(value))
	case float64:
		for _, format := range []byte("efg") {
			v[strconv.FormatFloat(value, format, -1, 64)] = true
		}
	case bool:
		v[strconv.FormatBool(value)] = true
	}
}

// longestEncoded bounds the work on a large value, of which a message has at most the start.
const longestEncoded = 4 << 10

// spellings returns each value as it is, and in each encoding that a program may print it in.
func (v values) spellings() []string {
	all := map[string]bool{}
	for value := range v {
		if len(value) < shortest {
			continue
		}
		data := []byte(value)
		all[strings.TrimSpace(value)], all[base64.StdEncoding.EncodeToString(data)] = true, true
		for _, text := range []string{value, string([]rune(value))} { // JSON replaces bytes that are not UTF-8
			for _, view := range views(text) {
				all[view.text] = true
			}
		}
		for _, text := range encodings(data[:min(len(data), longestEncoded)]) {
			all[text] = true
		}
	}
	return slices.Sorted(maps.Keys(all))
}

func encodings(data []byte) []string {
	texts := []string{
		fmt.Sprintf("%x", data), fmt.Sprintf("%X", data), strings.Trim(fmt.Sprintf("%d", data), "[]"),
		strings.TrimPrefix(strings.TrimSuffix(fmt.Sprintf("%#v", data), "}"), "[]byte{"),
	}
	for _, encoding := range []*base64.Encoding{base64.RawStdEncoding, base64.RawURLEncoding} {
		texts = append(texts, encoding.EncodeToString(data))
		// Inside a longer text, such as user:password, base64 depends on where the value starts.
		for skip := 0; skip < 3 && len(data) >= skip+6; skip++ {
			texts = append(texts, encoding.EncodeToString(data[skip:len(data)-(len(data)-skip)%3]))
		}
	}
	return texts
}
