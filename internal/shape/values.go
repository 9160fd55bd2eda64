package shape

import (
	"sync"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel/model"
	"k8s.io/apiserver/pkg/cel/common"
)

// ForValues returns the view of s through which CEL reads values. Upstream's own copies all of an
// object's fields each time that a rule reads one; this works out each part once.
func ForValues(s *schema.Structural) common.Schema { return remember(&model.Structural{Structural: s}) }

type remembered struct {
	common.Schema
	properties        func() map[string]common.Schema
	items, asResource func() common.Schema
	entries           func() common.SchemaOrBool
}

func remember(s common.Schema) common.Schema {
	if s == nil {
		return nil
	}
	return &remembered{
		Schema: s,
		properties: sync.OnceValue(func() map[string]common.Schema {
			properties := s.Properties()
			for name, property := range properties {
				properties[name] = remember(property)
			}
			return properties
		}),
		items:      sync.OnceValue(func() common.Schema { return remember(s.Items()) }),
		asResource: sync.OnceValue(func() common.Schema { return remember(s.WithTypeAndObjectMeta()) }),
		entries: sync.OnceValue(func() common.SchemaOrBool {
			if entries := s.AdditionalProperties(); entries != nil {
				return rememberedEntries{entries, remember(entries.Schema())}
			}
			return nil
		}),
	}
}

func (r *remembered) Properties() map[string]common.Schema      { return r.properties() }
func (r *remembered) Items() common.Schema                      { return r.items() }
func (r *remembered) WithTypeAndObjectMeta() common.Schema      { return r.asResource() }
func (r *remembered) AdditionalProperties() common.SchemaOrBool { return r.entries() }

type rememberedEntries struct {
	common.SchemaOrBool
	schema common.Schema
}

func (r rememberedEntries) Schema() common.Schema { return r.schema }
