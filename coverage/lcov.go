package coverage

import (
	"bufio"
	"fmt"
	"io"
	"strconv"

	"github.com/admitsim/admitsim/internal/output/spelling"
	"github.com/admitsim/admitsim/internal/output/textsafe"
)

// WriteLCOV writes a tracefile. A line is hit when its rules were reached, and each rule
// is a branch that is taken when it refused, so branch coverage is [Report.Percent].
//
// Tools open the files that a tracefile names. So inline text, Go objects and texts that
// share a name are left out, each with a comment that says so.
func (r *Report) WriteLCOV(w io.Writer) error {
	out := bufio.NewWriter(w)
	for _, rules := range groupBy(r.Rules, byFile) {
		name := textsafe.Line(rules[0].File)
		if !r.listings[rules[0].File].findable || name != rules[0].File {
			_, _ = fmt.Fprintf(out, "# left out, since no file can be named for them: %s of %s\n", spelling.Count(len(rules), "rule"), name)
			continue
		}
		_, _ = fmt.Fprintf(out, "TN:\nSF:%s\n", name)
		lines := groupBy(rules, func(r Rule) int { return r.Line })
		for _, line := range lines {
			for i, rule := range line {
				taken := strconv.Itoa(rule.Refused)
				if rule.State() == Unreached {
					taken = "-"
				}
				_, _ = fmt.Fprintf(out, "BRDA:%d,0,%d,%s\n", rule.Line, i, taken)
			}
		}
		_, _ = fmt.Fprintf(out, "BRF:%d\nBRH:%d\n", len(rules), tallyOf(rules).Refused)
		hit := 0
		for _, line := range lines {
			runs := 0
			for _, rule := range line {
				runs = max(runs, rule.Passed+rule.Forgiven+rule.Refused)
			}
			hit += min(runs, 1)
			_, _ = fmt.Fprintf(out, "DA:%d,%d\n", line[0].Line, runs)
		}
		_, _ = fmt.Fprintf(out, "LF:%d\nLH:%d\nend_of_record\n", len(lines), hit)
	}
	return out.Flush()
}
