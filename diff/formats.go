package diff

import (
	"math"
	"slices"
	"strings"

	"k8s.io/kube-openapi/pkg/validation/strfmt"
	"k8s.io/utils/ptr"

	"github.com/admitsim/admitsim/internal/analysis/pattern"
	"github.com/admitsim/admitsim/internal/shape"
)

// This file knows what a format implies.

// A textFormat is what holds of every string that the server takes for a format.
type textFormat struct {
	// pattern matches them all, and if it is exact no others.
	pattern string
	exact   bool
	// longest is a limit on the length that the pattern does not show, or 0.
	longest float64
}

const dnsLabel = `[a-z0-9]([-a-z0-9]*[a-z0-9])?`

// textFormats are by the names that checkedFormat gives. The server takes any number of leading
// zeros in an ipv4 or a cidr, so those have no greatest length.
var textFormats = map[string]textFormat{
	"uuid":         {pattern: strfmt.UUIDPattern, exact: true},
	"uuid3":        {pattern: strfmt.UUID3Pattern, exact: true},
	"uuid4":        {pattern: strfmt.UUID4Pattern, exact: true},
	"uuid5":        {pattern: strfmt.UUID5Pattern, exact: true},
	"bsonobjectid": {pattern: `^[0-9a-fA-F]{24}$`, exact: true},
	"hexcolor":     {pattern: `^#?([0-9a-fA-F]{3}|[0-9a-fA-F]{6})$`, exact: true},
	"ssn":          {pattern: `^\d{3}[- ]\d{2}[- ]\d{4}$`, exact: true},
	"k8sshortname": {pattern: `^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$`, exact: true},
	"k8slongname":  {pattern: `^` + dnsLabel + `(\.` + dnsLabel + `)*$`, longest: float64(strfmt.LongNameMaxLength)},
	"hostname":     {pattern: `.`, longest: 255},
	"date":         {pattern: `^\d{4}-\d{2}-\d{2}$`},
	"datetime":     {pattern: `^\d{4}-\d{2}-\d{2}[tT]\d{2}:\d{2}:\d{2}.`},
	"ipv4":         {pattern: `^[0-9a-fA-F:]+\.\d+\.\d+\.\d+$`},
	"ipv6":         {pattern: `^[0-9a-fA-F:.]{2,45}$`},
	"cidr":         {pattern: `^[0-9a-fA-F:.]{2,}/\d+$`},
	"mac":          {pattern: `^[-0-9a-fA-F:.]{12,59}$`},
	"email":        {pattern: `(?s).@.`},
	"uri":          {pattern: `.`},
	"duration":     {pattern: `\d`},
	"byte":         {pattern: `^[A-Za-z0-9+/=]{4,}$`},
}

// checkedFormat returns the format of n, unless it is one that the server does not check.
func checkedFormat(n *shape.Node) string {
	if n.Format == "" || slices.Contains([]string{"int64", "double", "password"}, n.Format) {
		return ""
	}
	return strings.ReplaceAll(n.OpenAPI.Format, "-", "")
}

func textFormatOf(n *shape.Node) textFormat {
	if n.Type != "string" {
		return textFormat{}
	}
	return textFormats[checkedFormat(n)]
}

// lengthsOf returns bounds on the length of a string that n admits, by its pattern and its format.
func lengthsOf(n *shape.Node) (least, most float64) {
	format := textFormatOf(n)
	least, most = pattern.Lengths(n.Pattern)
	shortest, longest := pattern.Lengths(format.pattern)
	if format.longest > 0 {
		longest = format.longest
	}
	return max(least, shortest), min(most, longest)
}

// alwaysMatches reports whether the pattern or the format of n lets only matches of expr through.
func alwaysMatches(n *shape.Node, expr string) bool {
	return slices.ContainsFunc([]string{n.Pattern, textFormatOf(n).pattern}, func(known string) bool {
		inclusion, _ := pattern.Includes(expr, known)
		return inclusion == pattern.Included
	})
}

func fitsInt32(n *shape.Node) bool {
	return checkedFormat(n) == "int32" || ptr.Deref(n.Minimum, math.Inf(-1)) >= math.MinInt32 && ptr.Deref(n.Maximum, math.Inf(1)) <= math.MaxInt32
}

func (s site) compareFormat() {
	was, is, format := checkedFormat(s.before), checkedFormat(s.after), textFormatOf(s.after)
	harmless := is == "" || is == was || is == "int32" && fitsInt32(s.before) || format.exact && alwaysMatches(s.before, format.pattern)
	c := s.restrictUnless(harmless, NotJudged, "format")
	if retyped := []string{"byte", "date", "datetime", "duration"}; was != is && (slices.Contains(retyped, was) || slices.Contains(retyped, is)) {
		s.mindRules(c)
	}
}
