package snapshotfile

import (
	"slices"
	"strings"
)

// Names is what a snapshot knows of the objects that it does not hold. Each is written as
// NAMESPACE/NAME or NAME, in a sorted list under its resource.
type Names struct {
	// Existing are the objects that were listed and not read.
	Existing map[string][]string `json:"existing,omitempty"`
	// Allocated are the addresses and node ports of the Services that were not read.
	Allocated []string `json:"allocated,omitempty"`
	// Unlisted says where no list could be had, and Sought which objects were asked for there by name.
	Unlisted []Unread            `json:"unlisted,omitempty"`
	Sought   map[string][]string `json:"sought,omitempty"`
}

// NameOf returns how an object is written in Names.
func NameOf(namespace, name string) string { return strings.TrimPrefix(namespace+"/"+name, "/") }

func (n *Names) sort() {
	for _, byResource := range []map[string][]string{n.Existing, n.Sought} {
		for resource, names := range byResource {
			byResource[resource] = slices.Compact(slices.Sorted(slices.Values(names)))
		}
	}
	slices.Sort(n.Allocated)
	slices.SortFunc(n.Unlisted, compareUnread)
}

// Lacks reports whether an object exists, or may exist, and was not read.
func (n *Names) Lacks(resource, namespace, name string) (Unread, bool) {
	u := Unread{Resource: resource, Namespace: namespace, Name: name, Reason: Exists}
	if _, exists := slices.BinarySearch(n.Existing[resource], NameOf(namespace, name)); exists {
		return u, true
	}
	_, sought := slices.BinarySearch(n.Sought[resource], NameOf(namespace, name))
	u.Reason = MayExist
	return u, name != "" && !sought && slices.ContainsFunc(n.Unlisted, func(u Unread) bool { return u.Covers(resource, namespace, name) })
}
