package check

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

// SkipKinds leaves out the objects of some kinds, wherever they are given. Such an input is
// [Skipped], and has no effect on the others. A name is a kind, a group, or both, as in Kind.group
// or group/Kind, and may be a glob such as *.fluxcd.io.
func SkipKinds(names ...string) Option {
	names = slices.Clone(names)
	return Option{func(o *options) { o.skippedKinds = append(o.skippedKinds, names...) }}
}

func (o *options) checkSkippedKinds() error {
	for _, name := range o.skippedKinds {
		if _, err := path.Match(name, ""); err != nil || name == "" {
			return fmt.Errorf("%s takes a kind, a group or a glob, and got %q", o.named("check.SkipKinds"), name)
		}
	}
	return nil
}

// skips reports whether SkipKinds names an object's kind.
func (o *options) skips(obj *object) bool {
	kind := obj.kind
	for _, name := range o.skippedKinds {
		for _, spelling := range []string{kind.Kind, kind.Group, kind.GroupKind().String(), kind.Group + "/" + kind.Kind, obj.APIVersion + "/" + kind.Kind} {
			if matches, _ := path.Match(strings.ToLower(name), strings.ToLower(spelling)); matches {
				return true
			}
		}
	}
	return false
}
