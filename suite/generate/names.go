package generate

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/admitsim/admitsim/internal/analysis/example"
	"github.com/admitsim/admitsim/internal/output/spelling"
	"github.com/admitsim/admitsim/internal/shape"
)

// How much of a rule's message, and of one of its conditions, goes into a name.
const longestMessage, longestCondition = 100, 70

func subjectOf(n *shape.Node) string { return cmp.Or(n.Field(), "the object") }

// nameOfDecision names a case that one condition of the rule c decides.
func nameOfDecision(c *example.Constraint, d example.Decision) string {
	verb := " breaks"
	if d.Allowed {
		verb = " keeps"
	}
	name := subjectOf(c.Node) + verb + " the rule: " + spelling.Brief(cmp.Or(c.Rule.Message, c.Rule.Rule), longestMessage)
	if d.Condition == "" || d.Condition == c.Rule.Syntax.Source() {
		return name
	}
	return name + " (by " + spelling.Brief(strings.ReplaceAll(d.Condition, `"`, "'"), longestCondition) + ")"
}

func nameOfOmission(n *shape.Node, count int) string {
	return fmt.Sprintf("%s lacks its %d required fields", subjectOf(n), count)
}

// nameOfUse names a case that uses a freedom at the nodes.
func nameOfUse(freedom example.Freedom, nodes []*shape.Node) string {
	subject := subjectOf(nodes[0])
	if len(nodes) > 1 {
		subject += " and " + spelling.Count(len(nodes)-1, "other field")
	}
	return subject + map[example.Freedom]string{
		example.ToOmit: " may be left out", example.ToSet: " may be set", example.ToRepeat: " may have a duplicate", example.ToEmpty: " may be empty",
	}[freedom]
}

// nameOfBreach says what is wrong with a case that breaks c.
func nameOfBreach(c *example.Constraint) string {
	subject, k := subjectOf(c.Node), c.Keyword
	if c.Rule != nil {
		return nameOfDecision(c, example.Decision{})
	}
	last, hasLast := c.LastAllowed()
	switch k.Name {
	case "required":
		return strings.TrimPrefix(c.Node.Field()+"."+k.Text, ".") + " is missing"
	case "enum":
		return subject + " is none of the listed values"
	case "pattern":
		return subject + " does not match its pattern"
	case "format":
		return subject + " is not a valid " + k.Text
	case "multipleOf":
		return subject + " is not a multiple of " + k.Text
	case "minimum", "maximum":
		side := map[string]string{"minimum": "below", "maximum": "above"}[k.Name]
		if !hasLast {
			return subject + " is not inside its exclusive " + k.Name
		}
		return subject + " is " + side + " " + amount(c, last)
	case "minLength", "minItems", "minProperties":
		if last == 1 {
			return subject + " is empty"
		}
		return subject + " has fewer than " + amount(c, last)
	case "maxLength", "maxItems", "maxProperties":
		return subject + " has more than " + amount(c, last)
	case shape.ListType:
		return subject + " has a duplicate"
	case "not":
		return subject + " matches what it must not"
	}
	return subject + " does not satisfy its " + k.Name
}

// nameOfLastValue names the case that just meets the bound c.
func nameOfLastValue(c *example.Constraint) string {
	last, _ := c.LastAllowed()
	verbs := map[string]string{"min": " may have just ", "max": " may have "}
	if c.Keyword.Name == "minimum" || c.Keyword.Name == "maximum" {
		verbs = map[string]string{"min": " may be as low as ", "max": " may be as high as "}
	}
	return subjectOf(c.Node) + verbs[c.Keyword.Name[:len("min")]] + amount(c, last)
}

func amount(c *example.Constraint, number float64) string {
	if unit, ok := map[string]string{"Length": "character", "Items": "item", "Properties": "field"}[c.Keyword.Name[len("min"):]]; ok {
		return spelling.Count(int(number), unit)
	}
	return strconv.FormatFloat(number, 'f', -1, 64)
}

// A namer makes names unique.
type namer map[string]bool

// unique numbers a name that is taken, by a format such as "%s (%d)".
func (taken namer) unique(name, format string) string {
	free := name
	for i := 2; taken[free]; i++ {
		free = fmt.Sprintf(format, name, i)
	}
	taken[free] = true
	return free
}
