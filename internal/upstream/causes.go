package upstream

import (
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// This file holds the phrases in the causes of an invalid object.

const (
	// RootField is the field of a cause that is about the whole object.
	RootField = "<nil>"
	// RulesNotChecked is the cause that the server adds when it skips a CRD's rules.
	RulesNotChecked = "some validation rules were not checked because the object was invalid; correct the existing errors to complete validation"
)

// ListCauses returns how the message of a status with several causes ends.
func ListCauses(causes []metav1.StatusCause) string {
	var texts []string
	seen := map[string]bool{}
	for _, cause := range causes {
		if text := cause.Field + ": " + cause.Message; !seen[text] {
			seen[text], texts = true, append(texts, text)
		}
	}
	return "[" + strings.Join(texts, ", ") + "]"
}

// InvalidString returns the string that a cause's message calls invalid, escaped as it is there.
func InvalidString(message string) (value string, ok bool) {
	rest, ok := strings.CutPrefix(message, `Invalid value: "`)
	value, _, _ = strings.Cut(rest, `": `)
	return value, ok
}

// JunctorField returns the field that breaks a oneOf, anyOf, allOf or not. The
// error names it in its detail alone.
func JunctorField(detail string) (field string, ok bool) {
	if !strings.HasPrefix(detail, `"`) {
		return "", false
	}
	quoted, _ := strconv.QuotedPrefix(detail)
	field, err := strconv.Unquote(quoted)
	return field, err == nil
}

var keywordPhrases = []struct{ phrase, keyword string }{
	{" in body should match ", "pattern"},
	{" in body should be less than ", "maximum"},
	{" in body should be greater than ", "minimum"},
	{" in body should be a multiple of ", "multipleOf"},
	{" chars long", "minLength"},
	{" items", "minItems"},
	{" properties", "minProperties"},
	{"(oneOf)", "oneOf"},
	{"(anyOf)", "anyOf"},
	{"(allOf)", "allOf"},
	{"(not)", "not"},
}

// BrokenKeyword returns the OpenAPI keyword behind the detail of an error whose
// type, Invalid, does not tell. It returns "" for any other detail.
func BrokenKeyword(detail string) string {
	for _, k := range keywordPhrases {
		if strings.Contains(detail, k.phrase) {
			return k.keyword
		}
	}
	return ""
}

// BreaksFormat reports whether the detail of a TypeInvalid error is about a format, and not the type.
func BreaksFormat(detail, format string) bool {
	return format != "" && strings.Contains(detail, "must be of type "+format+":")
}
