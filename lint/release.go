package lint

import (
	"fmt"
	"regexp"
	"strconv"

	"github.com/admitsim/admitsim/internal/analysis/rule"
	"github.com/admitsim/admitsim/internal/upstream"
)

// This file compiles each expression as an older release of Kubernetes would.

// firstRelease is the first in which rules are on by default.
const firstRelease upstream.Release = 25

var releasePattern = regexp.MustCompile(`^v?1\.([1-9]\d{0,3})(\.\d+)?$`)

// parseRelease returns 0 for no release.
func parseRelease(text string) (upstream.Release, error) {
	if text == "" {
		return 0, nil
	}
	if match := releasePattern.FindStringSubmatch(text); match != nil {
		if minor, _ := strconv.Atoi(match[1]); upstream.Release(minor) >= firstRelease && upstream.Release(minor) <= upstream.Newest {
			return upstream.Release(minor), nil
		}
	}
	return 0, fmt.Errorf("the minimum Kubernetes version is %q, and must be a release from %s, the first that runs CEL rules by default, to %s",
		text, firstRelease, upstream.Newest)
}

// objection returns why a release refuses a new expression, or "".
func (v *version) objection(e expression, r upstream.Release) string {
	compiled := compile(v.contexts[e.of.Node], r, e.of.ValidationRule)
	switch {
	case len(compiled) == 0:
		return "it cannot declare the rule's variables"
	case compiled[0].Error != nil:
		return upstream.FirstCompileError(compiled[0].Error.Detail)
	case e.Keyword != "rule" && compiled[0].MessageExpressionError != nil:
		return upstream.FirstCompileError(compiled[0].MessageExpressionError.Detail)
	}
	return ""
}

func (v *version) checkRelease(oldest upstream.Release) {
	if oldest == 0 {
		return
	}
	v.checkOlderFields(oldest)
	v.checkOlderFormats(oldest)
	v.checkOlderCosts(oldest)
	var refused *rule.Rule
	for _, e := range v.expressions() {
		reason := v.objection(e, oldest)
		if reason == "" || e.of == refused {
			continue
		}
		needs := oldest + 1
		for needs < upstream.Newest && v.objection(e, needs) != "" {
			needs++
		}
		refused = e.of
		v.report(MinKubernetes, Error, v.atRule(e.of, e.Keyword), fmt.Sprintf(
			"Kubernetes %s does not accept the %s: %s. Write it another way, or raise the minimum to %s.", oldest, e.Keyword, reason, needs))
	}
}
