package apiserver

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"

	"github.com/admitsim/admitsim/internal/apiserver/crd"
	"github.com/admitsim/admitsim/internal/output/spelling"
	"github.com/admitsim/admitsim/internal/upstream"
)

// ErrNotServed is in the error for a version that the server or a CRD does not have.
var ErrNotServed = errors.New("not served")

// UnknownKindError is the error for a kind that a CRD could define, and none does.
type UnknownKindError struct {
	Kind schema.GroupVersionKind
	// Slip is set if the group and the kind are each at most a slip of the finger away from
	// those of a kind that is served. Real kinds, such as TCPRoute and TLSRoute, differ by more.
	Slip bool
	// Groups are the other groups that may have been meant: each loaded one that has a kind of this
	// name, and a built-in one that also starts with the same word.
	Groups []string
	hint   string
}

func (e *UnknownKindError) Error() string { return e.WithoutHint() + e.hint }

// WithoutHint is the message for a reader who expects some kinds to be unknown.
func (e *UnknownKindError) WithoutHint() string {
	return fmt.Sprintf("%v %s: no loaded CRD defines it", ErrUnknownKind, describeKind(e.Kind))
}

// Unwrap returns ErrUnknownKind.
func (*UnknownKindError) Unwrap() error { return ErrUnknownKind }

func (s *Server) unknownKind(kind schema.GroupVersionKind, definitions *crd.Index) error {
	name := describeKind(kind)
	var slips, namesakes, groups, all []string
	for _, served := range s.servedKinds(definitions) {
		other := describeKind(served)
		all = append(all, other)
		if spelling.IsSlip(kind.Kind, served.Kind) && spelling.IsSlip(kind.Group, served.Group) {
			slips = append(slips, other)
		}
		if served.Kind == kind.Kind {
			namesakes = append(namesakes, other)
			if served.Group != kind.Group && (s.config.Catalog.byVersion[served.GroupVersion()] == nil || firstWord(served.Group) == firstWord(kind.Group)) {
				groups = append(groups, served.Group)
			}
		}
	}
	meant, _ := spelling.Closest(name, all)
	for _, closer := range [][]string{namesakes, slips} {
		if closer = slices.DeleteFunc(closer, func(other string) bool { return other == name }); len(closer) > 0 && !slices.Contains(closer, meant) {
			meant = slices.Min(closer)
		}
	}
	err := &UnknownKindError{Kind: kind, Slip: len(slips) > 0, Groups: slices.Compact(slices.Sorted(slices.Values(groups)))}
	if meant != "" {
		err.hint = fmt.Sprintf("; did you mean %s?", meant)
	}
	if upstream.IsBuiltIn(kind.Group) || !strings.Contains(kind.Group, ".") { // which no CRD can have
		return fmt.Errorf("%s is %w by Kubernetes %s%s", name, ErrNotServed, upstream.Current(), err.hint)
	}
	return err
}

func firstWord(group string) string {
	word, _, _ := strings.Cut(group, ".")
	return word
}

func (s *Server) servedKinds(definitions *crd.Index) []schema.GroupVersionKind {
	// client-go has no types for the first two.
	kinds := []schema.GroupVersionKind{crd.DefinitionKind, {Group: "apiregistration.k8s.io", Version: "v1", Kind: "APIService"}}
	kinds = slices.DeleteFunc(slices.AppendSeq(kinds, maps.Keys(clientgoscheme.Scheme.AllKnownTypes())), func(k schema.GroupVersionKind) bool {
		return s.config.Catalog.byVersion[k.GroupVersion()] == nil || strings.HasSuffix(k.Kind, "Options")
	})
	for _, d := range definitions.All {
		for _, version := range d.Served() {
			kinds = append(kinds, schema.GroupVersionKind{Group: d.Spec.Group, Version: version, Kind: d.Spec.Names.Kind})
		}
	}
	return kinds
}
