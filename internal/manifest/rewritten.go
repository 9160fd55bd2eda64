package manifest

import "k8s.io/apimachinery/pkg/util/json"

// Rewritten returns what a client or the server made of d, given as decoded JSON. Its fields
// are located where d has them.
func (d *Document) Rewritten(object map[string]any) *Document {
	metadata := object["metadata"]
	rewritten := *d
	rewritten.Namespace, rewritten.Name = stringField(metadata, "namespace"), stringField(metadata, "name")
	rewritten.json, _ = json.Marshal(object) // it was JSON a moment ago
	return &rewritten
}
