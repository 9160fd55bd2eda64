// Package spelling finds the word that a user probably meant.
package spelling

import (
	"strings"
	"unicode/utf8"
)

// maxLength bounds the quadratic comparison. Nobody types a longer name by hand.
const maxLength = 256

// Closest returns the candidate that word most likely misspells. Case is ignored, and one edit is
// allowed for every three letters, up to three. Ties go to the first in sorted order, and word
// itself is never suggested.
func Closest(word string, candidates []string) (string, bool) {
	typed := []rune(strings.ToLower(word))
	if len(typed) > maxLength {
		return "", false
	}
	best, fewest, found := "", min(len(typed)/3, 3), false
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

// edits counts the insertions, deletions, replacements and swaps of neighbours that turn a into b.
func edits(a, b []rune) int {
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
	return row[len(b)]
}

// IsSlip reports whether two words differ by no more than case and one letter, or two that are swapped.
func IsSlip(a, b string) bool {
	return len(a) <= maxLength && max(len(a)-len(b), len(b)-len(a)) <= utf8.UTFMax && edits([]rune(strings.ToLower(a)), []rune(strings.ToLower(b))) <= 1
}
