package expect

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/output/spelling"
	"github.com/admitsim/admitsim/internal/trace/explain"
)

// A Matcher is one thing that must hold of a violation, or of the whole result.
type Matcher struct {
	// name is the function that made it, and argument the path or the name that it was given.
	name, argument string
	places         place
	mistake        error
	// reason marks what says why a request is denied, and once what one Denied can hold only one of.
	reason, once bool
	// seesStatus marks an assertion on the saved status.
	seesStatus bool
	// isPath is set if the argument is a field's path. texts are what the answer is to contain.
	isPath bool
	texts  []string

	want string
	// secretWant replaces want if the request is for a Secret.
	secretWant string
	violation  func(*subject, explain.Violation) bool
	// result returns what is there in place of what is wanted, or nil if the matcher holds.
	result func(*subject) (got []string, err error)
}

// The matchers that others look for.
const (
	nameAt          = "At"
	nameBy          = "By"
	nameMessage     = "Message"
	nameInMessage   = "MessageContaining"
	nameAllowOthers = "AllowOthers"
	namePruned      = "Pruned"
)

// A place is a set of the expectations that a matcher can stand in.
type place int

const (
	inAllowed place = 1 << iota
	inDenied
	inEither = inAllowed | inDenied
)

// Mistake says what is wrong with the matcher's arguments.
func (m Matcher) Mistake() error { return m.mistake }

func (m Matcher) String() string { return m.name + "(" + m.argument + ")" }

func (m Matcher) wanted(s *subject) string {
	if m.secretWant != "" && s.isSecret() {
		return m.secretWant
	}
	return m.want
}

func misplaced(matchers []Matcher, in place) []error {
	var mistakes []error
	for _, m := range matchers {
		switch {
		case m.name == "":
			mistakes = append(mistakes, errors.New("a Matcher is the zero value"))
		case m.mistake != nil:
			mistakes = append(mistakes, fmt.Errorf("%s: %w", m.name, m.mistake))
		case m.places&in != 0:
		case in == inAllowed:
			mistakes = append(mistakes, fmt.Errorf("%s describes a denial, so it cannot stand in Allowed", m))
		default:
			mistakes = append(mistakes, fmt.Errorf("%s describes a request that was admitted, so it cannot stand in Denied", m))
		}
	}
	return mistakes
}

func needed(what, text string) error {
	if strings.TrimSpace(text) == "" {
		return fmt.Errorf("the %s is empty", what)
	}
	return nil
}

func checkPath(path string) error {
	if err := needed("field path", path); err != nil {
		return err
	}
	if strings.Contains(path, "[*]") {
		return fmt.Errorf("field path %q: there are no wildcards; name one item, as in [0] or [name=web]", path)
	}
	_, err := fieldref.Parse(path)
	return err
}

// DidYouMean returns the end of a message about a word that is none of the known ones.
func DidYouMean(word string, known []string) string {
	if closest, ok := spelling.Closest(word, known); ok && !slices.Contains(known, word) {
		return fmt.Sprintf("; did you mean %q?", closest)
	}
	return ""
}
