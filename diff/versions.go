package diff

import (
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/utils/ptr"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

var versionsPath = specPath.Child("versions")

func (p *pair) compareVersions() {
	for _, name := range union(p.old.versions, p.new.versions) {
		first := len(p.changes)
		before, after := p.old.versions[name], p.new.versions[name]
		switch {
		case before == nil:
			p.add("versions", versionsPath, after.at, "version added").safe()
		case after == nil:
			p.removeVersion(before)
		default:
			p.compareVersion(before, after)
		}
		for _, c := range p.changes[first:] {
			c.Version = name
			if !c.unserved {
				c.old, c.new = before, after
			}
		}
	}
}

func (p *pair) removeVersion(v *version) {
	c := p.add("versions", v.at, versionsPath, "version removed")
	if v.Served {
		c.stopsServing(v)
	} else {
		c.Summary += "; it was not served, but the managedFields of stored objects may name it, which only an export shows"
		c.is(NotJudged, unaffected, Effect{Unknown, "every server-side apply fails if its managedFields name the version"}).awaitsObjects = true
	}
	if slices.Contains(p.old.storedVersions(), v.Name) {
		c.Summary = "version removed while objects may be stored in it"
		c.is(Breaking, c.Create, Effect{Unaffected, "the CRD cannot be updated until they are migrated and the version is out of status.storedVersions"})
		c.awaitsObjects = false
	}
}

func (p *pair) removedVersions() []string {
	return slices.DeleteFunc(union(p.old.versions, nil), func(name string) bool { return p.new.versions[name] != nil })
}

// settleRemovals judges the removal of versions that were not served, by the objects that were replayed.
func (p *pair) settleRemovals() {
	for _, c := range p.changes {
		namesIt := func(obj *unstructured.Unstructured) bool {
			return slices.ContainsFunc(obj.GetManagedFields(), func(owner metav1.ManagedFieldsEntry) bool { return owner.APIVersion == p.old.Spec.Group+"/"+c.Version })
		}
		switch {
		case !c.awaitsObjects || c.Class != NotJudged || len(p.objects) == 0:
		case slices.ContainsFunc(p.objects, namesIt):
			c.Summary = "version removed while the managedFields of an object name it"
			c.is(Breaking, unaffected, Effect{Restricted, c.Stored.Detail})
		case !slices.ContainsFunc(p.objects, hidesOwners):
			c.Summary = "version removed"
			c.safeBecause("it was not served, and no exported object names it in its managedFields")
		}
	}
}

func (c *change) stopsServing(v *version) {
	c.is(Breaking, Effect{Refused, "refused in this version"}, Effect{Unaffected, "kept, but can be reached only through another version"})
	c.old, c.unserved = v, true
}

func (p *pair) compareVersion(before, after *version) {
	for _, key := range differing(before.fields, after.fields) {
		add := func(summary string) *change {
			return p.add(key, before.at.Child(key), after.at.Child(key), "%s", summary)
		}
		switch key {
		case "storage": // compareStorage
		case "served":
			if after.Served {
				add("version is now served").safe()
			} else {
				add("version is no longer served").stopsServing(before)
			}
		case "schema":
			p.compareSchemas(before, after)
			had, has := before.fields.Mapping(key).Without("openAPIV3Schema"), after.fields.Mapping(key).Without("openAPIV3Schema")
			for _, other := range differing(had, has) {
				add(describe(other, had, has))
			}
		case "subresources":
			p.compareSubresources(before, after)
		case "deprecated", "deprecationWarning":
			add(describe(key, before.fields, after.fields)).safe()
		case "additionalPrinterColumns":
			add("printer columns changed").safe()
		case "selectableFields":
			if removed := missing(before.fields.List(key), after.fields.List(key)); len(removed) > 0 {
				add("selectable field removed: "+showAll(removed)).is(Breaking, unaffected,
					Effect{Unaffected, "unaffected, but a list or a watch that selects by the field is refused"}).Subject = "without " + sorted(removed)
			} else {
				add(describe(key, before.fields, after.fields)).safe()
			}
		default:
			add(describe(key, before.fields, after.fields))
		}
	}
}

func (p *pair) compareSubresources(oldVersion, newVersion *version) {
	before, after := oldVersion.fields.Mapping("subresources"), newVersion.fields.Mapping("subresources")
	for _, key := range differing(before, after) {
		add := func(summary string) *change {
			return p.add("subresources", oldVersion.at.Child("subresources").Child(key), newVersion.at.Child("subresources").Child(key), "%s", summary)
		}
		status := fieldref.Path{}.Child("status")
		switch {
		case !oldVersion.Served || !newVersion.Served:
			add(describe(key, before, after)).safeBecause("the version is not served")
		case !after.Has(key):
			add(key+" subresource removed").is(Breaking, unaffected, Effect{Restricted, "a request to /" + key + " is refused"})
		case key == "status" && keptField(oldVersion.root(), "status") == nil:
			add("status subresource added").safeBecause("no status was kept before")
		case key == "status":
			c := add("status subresource added").is(Breaking, Effect{Pruned, "its status is dropped"},
				Effect{Restricted, "keeps its status, but an update of it is ignored unless it goes to /status"})
			c.Field, c.path, c.alteration, c.ifAltered = "status", status, status, Breaking
		case key == "scale" && before.Has(key):
			for _, which := range differing(before.Mapping(key), after.Mapping(key)) {
				c := add("scale subresource: " + describe(which, before.Mapping(key), after.Mapping(key)))
				if c.Subject = which + ": " + after.Mapping(key).Text(which); before.Mapping(key).Has(which) {
					c.is(Breaking, unknown, Effect{Restricted, "/scale no longer reads or writes the same field"})
				} else if which == "labelSelectorPath" {
					c.safe()
				}
			}
		case key == "scale":
			add("scale subresource added").safe()
			for _, which := range []string{"specReplicasPath", "statusReplicasPath"} {
				boundReplicas(add, oldVersion, after.Mapping(key).Text(which))
			}
		default:
			add(describe(key, before, after))
		}
	}
}

// boundReplicas reports that a scale subresource holds a field to the range of a count.
func boundReplicas(add func(string) *change, old *version, jsonPath string) {
	var path fieldref.Path
	for key := range strings.SplitSeq(strings.TrimPrefix(jsonPath, "."), ".") {
		path = path.Child(key)
	}
	if n := old.root().At(path); !old.mayKeep(path) || n.Type == "integer" && ptr.Deref(n.Minimum, -1) >= 0 && fitsInt32(n) {
		return
	}
	c := add("the scale subresource demands a whole number from 0 to 2147483647").is(Breaking, createRefused,
		Effect{Locked, "cannot be edited until the value is in range"})
	c.Field, c.path, c.values, c.refusal = path.String(), path, []any{int64(-1), int64(1 << 31)}, &contrast{field: jsonPath}
}
