package upstream

import (
	"regexp"
	"strings"
)

// This file holds the phrases with which the server refuses a CRD's rules, or fails to run one.

var (
	aboutCost    = regexp.MustCompile(`^Forbidden: (.* exceeds budget by |contributed to estimated rule cost total)`)
	quotedRule   = regexp.MustCompile(`^Invalid value: \{"Rule":.*?"OptionalOldSelf":\w+\}: `)
	aboutRunning = regexp.MustCompile(` evaluating rule: |(macro signature|cost exceeds limit) for rule: |no further validation rules will be run`)
	compileError = regexp.MustCompile(`(?m)ERROR: <input>:-?\d+:\d+: (.*?)( \(in container ''\))?$`)
)

// IsAboutCost reports whether a cause's message refuses a rule or a schema for its estimated cost.
func IsAboutCost(message string) bool { return aboutCost.MatchString(message) }

// IsAboutRunningRule reports whether a cause's message says that a rule ended in an error, and not that it is false.
func IsAboutRunningRule(message string) bool { return aboutRunning.MatchString(message) }

// IsAboutMissingKey reports whether a message says that an expression read a field that is absent.
func IsAboutMissingKey(message, key string) bool {
	return key != "" && regexp.MustCompile(`no such key: `+regexp.QuoteMeta(key)+`($|\s)`).MatchString(message)
}

// IsAboutOverload reports whether a rule's message says that a function or an operator got a value of the wrong type.
func IsAboutOverload(message string) bool {
	return strings.Contains(message, "call arguments did not match a supported operator")
}

// WithoutQuotedRule drops the whole rule that a cause's message quotes before it says what is wrong.
func WithoutQuotedRule(message string) string { return quotedRule.ReplaceAllString(message, "") }

// FirstCompileError returns the first of the CEL compiler's errors in a text, from
// which the others mostly follow. It returns any other text whole.
func FirstCompileError(text string) string {
	if match := compileError.FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return text
}
