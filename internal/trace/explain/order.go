package explain

import (
	"regexp"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// orderCauses fixes the order that upstream's validation takes from a Go map, and
// leaves every other order alone, so that the result is one that the server gives.
func orderCauses(status *metav1.Status) {
	if status.Details == nil || len(status.Details.Causes) < 2 {
		return
	}
	head, matches := strings.CutSuffix(status.Message, listed(status.Details.Causes))
	if matches {
		orderRuns(status.Details.Causes, 0)
		status.Message = head + listed(status.Details.Causes)
	}
}

// listed is how the server's message ends.
func listed(causes []metav1.StatusCause) string {
	var texts []string
	seen := map[string]bool{}
	for _, cause := range causes {
		if text := cause.Field + ": " + cause.Message; !seen[text] {
			seen[text], texts = true, append(texts, text)
		}
	}
	return "[" + strings.Join(texts, ", ") + "]"
}

var (
	mapKey = regexp.MustCompile(`\[[^\]]*[^\]\d][^\]]*\]`)
	// The errors about the entries of these maps all name the map.
	unkeyedMap = regexp.MustCompile(`\.(labels|annotations|matchLabels|nodeSelector|selector)$`)
)

// entry returns the first map that a cause is in after the start of its field, and its key.
func entry(cause metav1.StatusCause, start int) (owner, key string) {
	if at := mapKey.FindStringIndex(cause.Field[start:]); at != nil {
		return cause.Field[:start+at[0]], cause.Field[start+at[0] : start+at[1]]
	}
	if unkeyedMap.MatchString(cause.Field[start:]) && strings.HasPrefix(cause.Message, `Invalid value: "`) {
		value, _, _ := strings.Cut(cause.Message, `": `)
		return cause.Field, value
	}
	return "", ""
}

// orderRuns sorts each run of causes that are about the entries of one map.
func orderRuns(causes []metav1.StatusCause, start int) {
	ownerOf := func(c metav1.StatusCause) string { owner, _ := entry(c, start); return owner }
	keyOf := func(c metav1.StatusCause) string { _, key := entry(c, start); return key }
	eachRun(causes, ownerOf, func(owner string, run []metav1.StatusCause) {
		if owner == "" {
			return
		}
		slices.SortStableFunc(run, func(a, b metav1.StatusCause) int { return strings.Compare(keyOf(a), keyOf(b)) })
		eachRun(run, keyOf, func(key string, same []metav1.StatusCause) {
			if strings.HasPrefix(key, "[") {
				orderRuns(same, len(owner)+len(key))
			}
		})
	})
}

func eachRun(causes []metav1.StatusCause, by func(metav1.StatusCause) string, visit func(string, []metav1.StatusCause)) {
	for len(causes) > 0 {
		value, end := by(causes[0]), 1
		for end < len(causes) && by(causes[end]) == value {
			end++
		}
		visit(value, causes[:end])
		causes = causes[end:]
	}
}
