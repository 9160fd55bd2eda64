package lint

import (
	"fmt"
	"slices"

	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/xrd"
	"github.com/admitsim/admitsim/internal/shape"
)

// readXRD reads the CRD of the composite resource. That of a claim has the same lines of the author's.
func readXRD(doc *manifest.Document) *definition {
	d := readDefinition(xrd.CRDs(doc)[0])
	for _, drop := range xrd.Dropped(doc.Object()) {
		if drop.Version >= len(d.written) {
			continue // the CRD is too broken to read, and its refusal says why
		}
		field, schema := shape.FieldAt(drop.Path)
		keyword := drop.Path[len(schema):].String()
		d.add(Finding{
			Check: DroppedByCrossplane, Severity: Warning, Versions: []string{d.written[drop.Version].Name}, Subject: keyword,
			Location: d.locateAt(field, slices.Concat(shape.RootPath(drop.Version), drop.Path)), Message: explainDrop(drop, field, keyword),
		})
	}
	return d
}

func explainDrop(drop xrd.Drop, field, keyword string) string {
	switch {
	case drop.Replaced && keyword == "":
		return "Crossplane has a field of this name, and puts its own schema in place of this one. Rename the field."
	case drop.Replaced:
		return fmt.Sprintf("Crossplane puts its own %s in place of this one. Remove it.", keyword)
	case keyword == "":
		return "Crossplane leaves this field out of the CRD, so the server drops or refuses it in an object. Declare it in spec or in status."
	case keyword == "default" && (field == "spec" || field == "status"):
		return fmt.Sprintf("Crossplane leaves the default of %s out of the CRD, so it never applies. Give the defaults to its fields.", field)
	case slices.Contains([]string{"", "spec", "status", "metadata", "metadata.name"}, field):
		return fmt.Sprintf("Crossplane leaves %s out of the CRD here, so it has no effect. Say it with a rule in x-kubernetes-validations, on the root or on spec.", keyword)
	}
	return fmt.Sprintf("Crossplane does not know %s, and leaves it out of the CRD. Check its spelling and its indentation.", keyword)
}
