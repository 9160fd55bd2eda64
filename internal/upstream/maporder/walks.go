package maporder

import (
	"regexp"
	"slices"
	"strings"

	utilnet "k8s.io/apimachinery/pkg/util/net"
)

// A walk matches what one of upstream's loops over a map reports. Its first group tells
// one run of the loop from another, and its second is the key.
type walk = *regexp.Regexp

// causeWalks are the loops whose causes do not all start with the map and a key in brackets.
var causeWalks = []walk{
	regexp.MustCompile(`^(spec\.limits\[\d+\])\.\w+\[(.+?)\]: .*: (?:min value|default value|default request value|ratio) `),
	regexp.MustCompile(`^(\S*resources)\.requests(?:\[|: Invalid value: .*: must be [a-z ]*equal to )([^\] ]+)`),
	regexp.MustCompile(`^(\S*resources)\.limits: Required value: ()Limit must be set`),
	regexp.MustCompile(`^(spec\.schedulingGates)\[(\d+)\]\.name: Forbidden: `),
	regexp.MustCompile(`^(\S*metadata\.annotations)\.(container\.seccomp\.\S+): `),
	regexp.MustCompile(`^(status\.(?:capacity|allocatable))\.(\S+): `),
	regexp.MustCompile(`^(status\.storedVersions)\[(\d+)\]: `),
	regexp.MustCompile(`^(spec\.metrics\[\d+\])\.(\w+): Forbidden: `),
	regexp.MustCompile(`^(spec\.(?:devices|sharedCounters)\S*?\.(?:attributes|capacity|counters))(?:\[|: Invalid value: ")(.*?)["\]]`),
	regexp.MustCompile(`^(\S*(?:[uU]serAnnotations|allocatedResources|allocatedResourceStatuses)): \w+ value: "(.*?)"`),
}

var warningWalks = []walk{
	regexp.MustCompile(`^(\S*spec\.nodeSelector)\[(.+?)\]: `),
	regexp.MustCompile(`^(scheduling\.nodeSelector): (.*)`),
	regexp.MustCompile(`^(\S*\.matchLabels)\.(\S+): `),
	regexp.MustCompile(`^(unrecognized format) (.*)`),
}

// Warnings sorts the values of a Warning header in place.
func Warnings(headers []string) {
	sortWalks(headers, warningWalks, func(header string) string {
		warning, _, _ := utilnet.ParseWarningHeader(header) // upstream wrote it
		return warning.Text
	})
}

// sortWalks sorts each run of items that come from one loop.
func sortWalks[T any](items []T, walks []walk, text func(T) string) {
	if len(items) < 2 {
		return
	}
	type entry struct {
		item      T
		loop, key string
	}
	entries := make([]entry, len(items))
	for i, item := range items {
		entries[i].item = item
		for _, w := range walks {
			if match := w.FindStringSubmatch(text(item)); match != nil {
				entries[i].loop, entries[i].key = match[1], match[2]
				break
			}
		}
	}
	eachRun(entries, func(e entry) string { return e.loop }, func(_ string, run []entry) {
		slices.SortStableFunc(run, func(a, b entry) int { return strings.Compare(a.key, b.key) })
	})
	for i, e := range entries {
		items[i] = e.item
	}
}
