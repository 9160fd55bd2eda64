// Package maporder fixes the order of the errors that upstream's validation finds by
// walking a Go map. It leaves every other order alone, so that the result is one that
// the server gives.
package maporder

import (
	"regexp"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/admitsim/admitsim/internal/upstream"
)

// Errors sorts errs in place.
func Errors(errs field.ErrorList) {
	if len(errs) > 1 {
		sortRuns(errs, 0, func(err *field.Error) (string, string) { return err.Field, err.ErrorBody() })
	}
}

// Status sorts the causes of a status, and the list of them that ends its message.
func Status(status *metav1.Status) {
	if status.Details == nil || len(status.Details.Causes) < 2 {
		return
	}
	causes := status.Details.Causes
	if head, matches := strings.CutSuffix(status.Message, upstream.ListCauses(causes)); matches {
		sortWalks(causes, causeWalks, func(cause metav1.StatusCause) string { return cause.Field + ": " + cause.Message })
		sortRuns(causes, 0, func(cause metav1.StatusCause) (string, string) { return cause.Field, cause.Message })
		status.Message = head + upstream.ListCauses(causes)
	}
}

var (
	mapKey = regexp.MustCompile(`\[[^\]]*[^\]\d][^\]]*\]`)
	// The errors about the entries of these maps all name the map.
	unkeyedMap = regexp.MustCompile(`\.(labels|annotations|matchLabels|nodeSelector|selector)$`)
)

// entry returns the first map that a cause is in after the start of its path, and its key.
func entry(path, message string, start int) (owner, key string) {
	if at := mapKey.FindStringIndex(path[start:]); at != nil {
		return path[:start+at[0]], path[start+at[0] : start+at[1]]
	}
	if value, ok := upstream.InvalidString(message); ok && unkeyedMap.MatchString(path[start:]) {
		return path, `"` + value // so that it is not taken for a key in brackets
	}
	return "", ""
}

// sortRuns sorts each run of causes that are about the entries of one map.
func sortRuns[T any](causes []T, start int, read func(T) (path, message string)) {
	entryOf := func(cause T) (owner, key string) {
		path, message := read(cause)
		return entry(path, message, start)
	}
	ownerOf := func(cause T) string { owner, _ := entryOf(cause); return owner }
	keyOf := func(cause T) string { _, key := entryOf(cause); return key }
	eachRun(causes, ownerOf, func(owner string, run []T) {
		slices.SortStableFunc(run, func(a, b T) int { return strings.Compare(keyOf(a), keyOf(b)) })
		eachRun(run, keyOf, func(key string, same []T) {
			if strings.HasPrefix(key, "[") {
				sortRuns(same, len(owner)+len(key), read)
			}
		})
	})
}

func eachRun[T any](causes []T, by func(T) string, visit func(string, []T)) {
	for len(causes) > 0 {
		value, end := by(causes[0]), 1
		for end < len(causes) && by(causes[end]) == value {
			end++
		}
		visit(value, causes[:end])
		causes = causes[end:]
	}
}
