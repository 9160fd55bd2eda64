package suite

import (
	"maps"
	"slices"

	"github.com/admitsim/admitsim/internal/expect"
)

// needsVerdict has the keys of a want that go with only one verdict.
var needsVerdict = map[string]string{
	"allowOthers": "denied", "message": "denied",
	"fields": "allowed", "present": "allowed", "absent": "allowed", "gone": "allowed", "golden": "allowed",
}

func (n node) expectation() expect.Expectation {
	if n.has("allowed") == n.has("denied") {
		n.failf("want needs either allowed or denied")
		return expect.Expectation{}
	}
	before := len(n.problems)
	for key, verdict := range needsVerdict {
		if n.has(key) && !n.has(verdict) {
			n.at(key).failf("%s goes only with %s", key, verdict)
		}
	}
	if code, ok := n.at("code").value.(int64); ok && n.has("allowed") != (code < 300) {
		n.at("code").failf("the code %d does not go with this verdict", code)
	}
	if n.at("denied").isTrue() && !n.has("code") && !n.has("message") {
		n.at("denied").failf("denied needs a reason, or any error would pass: give it at, containing, keyword, by or stage, or put code or message beside it")
	}
	want := n.verdict(n.matchers())
	if err := want.Mistake(); err != nil && len(n.problems) == before {
		n.failf("%w", err)
	}
	return want
}

func (n node) verdict(matchers []expect.Matcher) expect.Expectation {
	if n.has("allowed") {
		return expect.Allowed(matchers...)
	}
	var parts []expect.Expectation
	for _, violation := range n.at("denied").items() {
		parts = append(parts, expect.Denied(slices.Concat(
			violation.each("at", expect.At), violation.each("containing", expect.Containing),
			violation.each("by", expect.By), violation.each("stage", expect.InStage), violation.keyword(), matchers,
		)...))
		matchers = nil // they are about the whole result, so once is enough
	}
	return expect.All(parts...)
}

func (n node) keyword() []expect.Matcher {
	if keyword := n.at("keyword"); keyword.fields() != nil {
		return []expect.Matcher{keyword.checked(expect.KeywordWith(keyword.fields()))}
	}
	return n.each("keyword", expect.Keyword)
}

// matchers returns all but those that describe a violation.
func (n node) matchers() []expect.Matcher {
	matchers := slices.Concat(
		n.each("message", expect.Message), n.each("warnings", expect.Warning), n.each("pruned", expect.Pruned),
		n.each("ran", expect.Ran), n.each("didNotRun", expect.DidNotRun),
		n.each("present", expect.Present), n.each("absent", expect.Absent),
		n.flag("allowOthers", expect.AllowOthers), n.flag("noWarnings", expect.NoWarnings), n.flag("gone", expect.Gone),
	)
	if code, ok := n.at("code").value.(int64); ok {
		matchers = append(matchers, n.at("code").checked(expect.Code(int(code))))
	}
	fields := n.at("fields")
	for _, path := range slices.Sorted(maps.Keys(fields.fields())) {
		matchers = append(matchers, fields.at(path).checked(expect.Field(path, fields.at(path).value)))
	}
	if golden := n.at("golden"); n.has("golden") {
		file := golden.file()
		if golden.has("file") {
			file = golden.at("file").file()
		}
		n.goldens = append(n.goldens, file)
		matchers = append(matchers, golden.checked(expect.Golden(file, golden.at("ignore").texts()...)))
	}
	return matchers
}

// each makes a matcher of every text at a key.
func (n node) each(key string, matcher func(string) expect.Matcher) []expect.Matcher {
	var matchers []expect.Matcher
	for _, item := range n.at(key).items() {
		matchers = append(matchers, item.checked(matcher(item.text())))
	}
	return matchers
}

func (n node) flag(key string, matcher func() expect.Matcher) []expect.Matcher {
	if !n.has(key) {
		return nil
	}
	return []expect.Matcher{matcher()}
}

func (n node) checked(m expect.Matcher) expect.Matcher {
	if err := m.Mistake(); err != nil {
		n.failf("%w", err)
	}
	return m
}
