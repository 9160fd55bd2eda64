package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/yaml"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

func addSeeds(f *testing.F) {
	for _, c := range goodFiles {
		f.Add([]byte(c.text))
	}
	for _, c := range badFiles {
		f.Add([]byte(c.text))
	}
	f.Add([]byte(head + "a: &x {on: 1.50, 0x1: [~, <b>]}\nb:\n  <<: [*x, {c: !!binary aGk=}]\n  ? d\n  : >-\n    e\n"))
}

// FuzzParse checks that every problem and every value has a place, and that no object is lost.
func FuzzParse(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		b := parse("f", data)
		for _, err := range b.errs {
			var problem *Error
			require.ErrorAs(t, err, &problem)
			require.True(t, problem.Position.Line > 0 || errors.Is(err, errExpansion), "no line in %v", err)
		}
		for _, document := range b.documents {
			requirePlaces(t, document, nil, document.Object())
		}
		if len(b.errs) == 0 && !bytes.Contains(data, []byte("List")) {
			require.GreaterOrEqual(t, len(b.documents), objectsForKubectl(data))
		}
	})
}

// bareTag keeps a key such as Y from being a boolean. yaml.v3 forgets it, so that key is placed at its parent.
var bareTag = regexp.MustCompile(`!(<!>)?\s`)

func requirePlaces(t *testing.T, document *Document, path fieldref.Path, value any) {
	pos, exact := document.Locate(path)
	if !exact {
		require.True(t, len(document.path) > 0 || bareTag.MatchString(document.Text()), "%s has no place, and is not the type of a list item", path)
		return
	}
	first, last := document.Extent(path)
	require.Equal(t, pos.Line, first)
	require.True(t, 0 < first && first <= last && last <= 1+strings.Count(document.Text(), "\n"), "%s spans %d-%d", path, first, last)
	switch value := value.(type) {
	case map[string]any:
		for key, field := range value {
			requirePlaces(t, document, path.Child(key), field)
		}
	case []any:
		for i, item := range value {
			requirePlaces(t, document, path.At(i), item)
		}
	}
}

func objectsForKubectl(data []byte) (count int) {
	for decoder := utilyaml.NewYAMLOrJSONDecoder(bytes.NewReader(data), 4096); ; {
		var object map[string]any
		if decoder.Decode(&object) != nil {
			return count
		}
		if object["kind"] != nil {
			count++
		}
	}
}

// FuzzSameAsKubectl compares the JSON of a YAML document with that of kubectl's own libraries.
func FuzzSameAsKubectl(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		document, err := ParseFragment("f", data)
		if err != nil || document.section.isJSON {
			return
		}
		text := []byte(document.section.text)
		if !bytes.HasSuffix(text, []byte("\n")) {
			text = append(text, '\n')
		}
		want, err := yaml.YAMLToJSON(text)
		require.NoError(t, err)
		require.Equal(t, string(want), string(document.JSON()))
	})
}

func BenchmarkParse(b *testing.B) {
	for _, name := range []string{"app.yaml", "app-crd.yaml"} {
		data, err := os.ReadFile("../../testdata/bench/" + name)
		require.NoError(b, err)
		b.Run(name+"/manifest", func(b *testing.B) {
			for b.Loop() {
				_, err = Parse(name, data)
			}
			require.NoError(b, err)
		})
		b.Run(name+"/apimachinery", func(b *testing.B) {
			for b.Loop() {
				err = utilyaml.NewYAMLToJSONDecoder(bytes.NewReader(data)).Decode(new(json.RawMessage))
			}
			require.NoError(b, err)
		})
	}
}
