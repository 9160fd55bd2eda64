package coverage

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/admitsim/admitsim/internal/output/spelling"
	"github.com/admitsim/admitsim/internal/output/textsafe"
)

// A Scope chooses among rules. The zero value has them all, and each field narrows it.
type Scope struct {
	// OnlyCEL keeps the entries of x-kubernetes-validations.
	OnlyCEL bool
	// Versions keeps the rules of these versions of a CRD.
	Versions []string
	// Paths keeps the rules at or below these fields, such as spec.ports. An index, as in
	// spec.ports[0].name or spec.ports[*].name, can be left out.
	Paths []string
	// SkipStatus drops the rules at or below status.
	SkipStatus bool
}

// Has reports whether a rule is in the scope. Pass it to [Report.Filter].
func (s Scope) Has(r Rule) bool {
	return (!s.OnlyCEL || r.Kind == CEL) && (!s.SkipStatus || !r.isWithin("status")) &&
		(len(s.Versions) == 0 || slices.ContainsFunc(s.Versions, func(name string) bool { return slices.Contains(r.Versions, name) })) &&
		(len(s.Paths) == 0 || slices.ContainsFunc(s.Paths, r.isWithin))
}

// Check returns an error if one of the versions or paths has none of the rules, as when it is
// misspelt, or if the scope as a whole has none.
func (s Scope) Check(rules []Rule) error {
	for _, name := range s.Versions {
		if !slices.ContainsFunc(rules, Scope{Versions: []string{name}}.Has) {
			return fmt.Errorf("no rule is in a served version %q", name)
		}
	}
	for _, path := range s.Paths {
		if !slices.ContainsFunc(rules, Scope{Paths: []string{path}}.Has) {
			return fmt.Errorf("no rule is at or below the path %q", path)
		}
	}
	if len(rules) == 0 {
		return errors.New("there is no rule")
	} else if !slices.ContainsFunc(rules, s.Has) {
		return fmt.Errorf("none of the %s is among those chosen", spelling.Count(len(rules), "rule"))
	}
	return nil
}

var anyIndex = regexp.MustCompile(`\[(\*|\d*)\]`)

// isWithin counts a required name as a rule of its field.
func (r Rule) isWithin(path string) bool {
	field := r.Field
	if r.Keyword == "required" {
		field += "." + r.Text
	}
	plain := func(path string) string {
		return strings.TrimPrefix(strings.Trim(anyIndex.ReplaceAllString(path, ""), ".")+".", ".")
	}
	return r.Kind != Policy && strings.HasPrefix(plain(field), plain(path))
}

// String says where the rule is and which it is, in one line that is safe for a terminal. Its
// wording may change.
func (r Rule) String() string { return textsafe.Line(r.position() + ": " + r.describe()) }
