// Package edits makes more deployments of the recorded ones, by seeded edits.
package edits

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/yaml"

	"github.com/admitsim/admitsim/internal/replay/scenario"
)

// Write writes n scenarios whose second version is that of another, with a few random edits.
func Write(from []*scenario.Scenario, n int, seed uint64, dir string) ([]*scenario.Scenario, error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	random := rand.New(rand.NewPCG(seed, 0))
	var edited []*scenario.Scenario
	for i := range n {
		s := *from[random.IntN(len(from))]
		objects, err := ObjectsIn(s.After)
		if err != nil {
			return nil, err
		}
		s.About, s.Path = "Edited from "+s.Name(), filepath.Join(dir, fmt.Sprintf("edit-%d-%d", seed, i))
		for range 1 + random.IntN(2) {
			edit(random, objects[random.IntN(len(objects))].Object)
		}
		var docs []string
		for _, obj := range objects {
			doc, err := yaml.Marshal(obj.Object)
			if err != nil {
				return nil, err
			}
			docs = append(docs, string(doc))
		}
		s.After = strings.Join(docs, "---\n")
		data, err := yaml.Marshal(s)
		if err == nil {
			err = os.WriteFile(s.Path+".yaml", data, 0o644)
		}
		if err != nil {
			return nil, err
		}
		edited = append(edited, &s)
	}
	return edited, nil
}

// A field is a place that can be edited.
type field struct {
	in  map[string]any
	key string
}

func fieldsBelow(value any) (fields []field) {
	switch value := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			fields = append(append(fields, field{value, key}), fieldsBelow(value[key])...)
		}
	case []any:
		for _, element := range value {
			fields = append(fields, fieldsBelow(element)...)
		}
	}
	return fields
}

// edit changes one field of an object, but not what names the object.
func edit(random *rand.Rand, obj map[string]any) {
	metadata, _ := obj["metadata"].(map[string]any)
	if _, labelled := metadata["labels"]; !labelled {
		metadata["labels"] = map[string]any{"edited": "yes"}
	}
	fields := append(fieldsBelow(metadata["labels"]), field{metadata, "labels"})
	for _, key := range slices.Sorted(maps.Keys(obj)) {
		if key != "apiVersion" && key != "kind" && key != "metadata" {
			fields = append(append(fields, field{obj, key}), fieldsBelow(obj[key])...)
		}
	}
	f := fields[random.IntN(len(fields))]
	switch random.IntN(6) {
	case 0:
		delete(f.in, f.key)
	case 1:
		f.in[f.key] = nil
	case 2:
		f.in[f.key+"x"] = f.in[f.key]
	default:
		f.in[f.key] = changed(random, f.in[f.key])
	}
}

func changed(random *rand.Rand, value any) any {
	switch value := value.(type) {
	case string:
		return []any{value + "x", value + "x", "", 1}[random.IntN(4)]
	case float64:
		return value + 1
	case int64:
		return value + 1
	case bool:
		return !value
	case []any:
		if len(value) > 0 && random.IntN(2) == 0 {
			return append(value, value[0])
		}
		slices.Reverse(value)
		return value[len(value)/3:]
	}
	return map[string]any{}
}

// ObjectsIn reads manifests with no code of admitsim's.
func ObjectsIn(manifests string) ([]*unstructured.Unstructured, error) {
	var objects []*unstructured.Unstructured
	for decoder := utilyaml.NewYAMLToJSONDecoder(strings.NewReader(manifests)); ; {
		obj := &unstructured.Unstructured{}
		if err := decoder.Decode(&obj.Object); errors.Is(err, io.EOF) {
			return objects, nil
		} else if err != nil {
			return nil, err
		}
		if obj.Object != nil {
			objects = append(objects, obj)
		}
	}
}
