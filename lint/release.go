package lint

import (
	"fmt"
	"regexp"
	"strconv"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	utilversion "k8s.io/apimachinery/pkg/util/version"
	"k8s.io/apiserver/pkg/cel/environment"
)

// This file compiles each expression as an older release of Kubernetes would.

// A release is the minor version of Kubernetes 1, or 0 for none.
type release uint

// firstRelease is the first in which rules are on by default.
const firstRelease release = 25

// lastRelease is the one that this module follows.
func lastRelease() release { return release(environment.DefaultCompatibilityVersion().Minor() + 1) }

var releasePattern = regexp.MustCompile(`^v?1\.([1-9]\d{0,3})(\.\d+)?$`)

func parseRelease(text string) (release, error) {
	if text == "" {
		return 0, nil
	}
	if match := releasePattern.FindStringSubmatch(text); match != nil {
		if minor, _ := strconv.Atoi(match[1]); release(minor) >= firstRelease && release(minor) <= lastRelease() {
			return release(minor), nil
		}
	}
	return 0, fmt.Errorf("the minimum Kubernetes version is %q, and must be a release from %s, the first that runs CEL rules by default, to %s",
		text, firstRelease, lastRelease())
}

func (r release) String() string { return fmt.Sprintf("1.%d", uint(r)) }

// objection returns why a release refuses a new expression, or "". So that it can be
// rolled back, a release accepts only what the one before it knows.
func (r release) objection(e expression) string {
	compiled := compile(e.node.context, apiextensions.ValidationRules{e.ValidationRule}, environment.MustBaseEnvSet(utilversion.MajorMinor(1, uint(r)-1)))
	switch {
	case len(compiled) == 0:
		return "it cannot declare the rule's variables"
	case compiled[0].Error != nil:
		return reasonIn(compiled[0].Error.Detail)
	case e.keyword != "rule" && compiled[0].MessageExpressionError != nil:
		return reasonIn(compiled[0].MessageExpressionError.Detail)
	}
	return ""
}

func (v *version) checkRelease(oldest release) {
	if oldest == 0 {
		return
	}
	for r := range v.root.allRules() {
		for _, e := range r.expressions() {
			reason := oldest.objection(e)
			if reason == "" {
				continue
			}
			needs := oldest + 1
			for needs < lastRelease() && needs.objection(e) != "" {
				needs++
			}
			v.report(MinKubernetes, Error, v.locate(r.node, r.at.Child(e.keyword)), fmt.Sprintf(
				"Kubernetes %s does not accept the %s: %s. Write it another way, or raise the minimum to %s.", oldest, e.keyword, reason, needs))
			break
		}
	}
}

var compileError = regexp.MustCompile(`(?m)ERROR: <input>:-?\d+:\d+: (.*?)( \(in container ''\))?$`)

// reasonIn returns the first of a compiler's errors, from which the others mostly follow.
func reasonIn(detail string) string {
	if match := compileError.FindStringSubmatch(detail); match != nil {
		return match[1]
	}
	return detail
}
