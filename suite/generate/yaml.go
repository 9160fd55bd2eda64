package generate

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"

	"github.com/admitsim/admitsim/internal/analysis/example"
	"github.com/admitsim/admitsim/internal/output/textsafe"
)

// This file chooses styles as a person would: one line where that fits, and else a block.

const lineWidth = 120

// A mapping keeps its keys in order.
type mapping []pair

type pair struct {
	key   string
	value any
}

var (
	plainText    = regexp.MustCompile(`^(\.\./)*[A-Za-z/][\w./-]*( [\w./-]+)*$`)
	reservedWord = regexp.MustCompile(`(?i)^(y|n|yes|no|on|off|true|false|null)$`)
)

// nodeOf takes decoded JSON, in which mappings and nodes may stand. It also returns the value's length on one line.
func nodeOf(value any, width int) (n *yaml.Node, length int) {
	n = &yaml.Node{Kind: yaml.MappingNode}
	add := func(part any, width int) {
		child, size := nodeOf(part, width)
		n.Content, length = append(n.Content, child), length+size+len(", ")
	}
	switch value := value.(type) {
	case *yaml.Node:
		return value, lineWidth
	case mapping:
		for _, p := range value {
			add(p.key, width)
			add(p.value, width-len("  "))
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			add(key, width)
			add(value[key], width-len("  "))
		}
	case []any:
		n.Kind = yaml.SequenceNode
		for _, item := range value {
			add(item, width)
		}
	case string:
		if n = (&yaml.Node{Kind: yaml.ScalarNode, Value: value}); !plainText.MatchString(value) || reservedWord.MatchString(value) {
			n.Style = yaml.DoubleQuotedStyle
		}
		return n, len(value)
	default:
		n = &yaml.Node{Kind: yaml.ScalarNode, Value: example.JSON(value)}
		return n, len(n.Value)
	}
	if length < width-len("object: ") {
		n.Style = yaml.FlowStyle
	}
	return n, length
}

// block returns a mapping or a list that is not on one line, however short it is.
func block(value any) *yaml.Node {
	n, _ := nodeOf(value, lineWidth)
	n.Style = 0
	return n
}

// toYAML writes a block. Whatever could steer a terminal is in double quotes, where its escape means the same.
func toYAML(n *yaml.Node) string {
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	encoder.CompactSeqIndent()
	utilruntime.Must(cmp.Or(encoder.Encode(n), encoder.Close()))
	return textsafe.Block(text.String())
}
