// Package spelling finds the word that a user probably meant.
package spelling

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// maxLength bounds the quadratic comparison. Nobody types a longer name by hand.
const maxLength = 256

const mostEdits = 3

// Closest returns the candidate that word most likely misspells. Case is ignored, and one edit is
// allowed for every three letters, up to three. Ties go to the first in sorted order, and word
// itself is never suggested.
func Closest(word string, candidates []string) (string, bool) {
	typed := []rune(strings.ToLower(word))
	if len(typed) > maxLength {
		return "", false
	}
	best, fewest, found := "", min(len(typed)/3, mostEdits), false
	for _, candidate := range candidates {
		known := []rune(strings.ToLower(candidate))
		if candidate == word || max(len(known)-len(typed), len(typed)-len(known)) > fewest {
			continue
		}
		if n := edits(typed, known); n < fewest || n == fewest && (!found || candidate < best) {
			best, fewest, found = candidate, n, true
		}
	}
	return best, found
}

// Among returns [Closest] for many words among the same candidates. It passes over the
// candidates whose beginning is too far from a word, many at a time.
func Among(candidates []string) func(word string) (string, bool) {
	sorted := slices.SortedFunc(slices.Values(candidates), func(a, b string) int { return strings.Compare(strings.ToLower(a), strings.ToLower(b)) })
	return func(word string) (string, bool) {
		typed := []rune(strings.ToLower(word))
		for most := 0; most <= mostEdits && len(typed) <= maxLength; most++ {
			if best, found := Closest(word, within(most, typed, sorted)); found {
				return best, true
			}
		}
		return "", false
	}
}

// within returns the sorted candidates that are at most some edits from a word.
func within(most int, typed []rune, sorted []string) []string {
	if len(sorted) == 0 {
		return nil
	}
	first, last := []rune(strings.ToLower(sorted[0])), []rune(strings.ToLower(sorted[len(sorted)-1]))
	common := 0
	for common < min(len(first), len(last)) && first[common] == last[common] {
		common++
	}
	switch row := editsToPrefixes(first[:common], typed); {
	case slices.Min(row) > most || len(sorted) == 1 && row[len(typed)] > most:
		return nil
	case len(sorted) == 1:
		return sorted
	}
	return slices.Concat(within(most, typed, sorted[:len(sorted)/2]), within(most, typed, sorted[len(sorted)/2:]))
}

// edits counts the insertions, deletions, replacements and swaps of neighbours that turn a into b.
func edits(a, b []rune) int { return editsToPrefixes(a, b)[len(b)] }

// editsToPrefixes returns the edits from a to each prefix of b.
func editsToPrefixes(a, b []rune) []int {
	older, previous, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		older, previous, row = previous, row, older
		row[0] = i + 1
		for j := range b {
			replace := previous[j]
			if a[i] != b[j] {
				replace++
			}
			row[j+1] = min(replace, previous[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row
}

// IsSlip reports whether two words differ by no more than case and one letter, or two that are swapped.
func IsSlip(a, b string) bool {
	return len(a) <= maxLength && max(len(a)-len(b), len(b)-len(a)) <= utf8.UTFMax && edits([]rune(strings.ToLower(a)), []rune(strings.ToLower(b))) <= 1
}
