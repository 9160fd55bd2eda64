package diff

import (
	"slices"
	"strings"
)

// This file passes over what Crossplane adds to the CRDs of an XRD, which varies with its release.

// isForeign reports whether s is one of Crossplane's own fields, wherever it is declared.
func (s site) isForeign() bool {
	return (s.before == nil || s.from.foreign.Has(s.field)) && (s.after == nil || s.to.foreign.Has(s.field))
}

// compareForeign looks at such a field only between two XRDs, whose settings give it its default.
func (s site) compareForeign() {
	if s.old.xrd != "" && s.new.xrd != "" && s.before != nil && s.after != nil && slices.Equal(s.from.foreign, s.to.foreign) {
		s.compare()
	}
}

// compareLayouts reports, as one change, that Crossplane's fields moved because an XRD left or took the scope LegacyCluster.
func (s site) compareLayouts() {
	isLost := func(name string) bool {
		return strings.HasPrefix(name, "spec.") && s.before.Child("spec").Property(strings.TrimPrefix(name, "spec.")) != nil && !s.to.foreign.Has(name) &&
			keptField(s.after.Child("spec"), strings.TrimPrefix(name, "spec.")) == nil
	}
	if slices.ContainsFunc(s.from.foreign, isLost) {
		c := s.add("scope", specPath.Child("scope"), specPath.Child("scope"), "Crossplane's own fields of spec move or go")
		c.Subject = ""
		c.is(DataLoss, createPruned, storedPruned)
	}
}

// isRepeatedBy reports whether a finding about a claim is one that its composite resource has too.
func (f Finding) isRepeatedBy(other Finding) bool {
	return f.Version == other.Version && f.Field == other.Field && f.Keyword == other.Keyword && f.Subject == other.Subject &&
		f.Class == other.Class && f.Old == other.Old && f.New == other.New
}
