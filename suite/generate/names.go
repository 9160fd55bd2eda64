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

// longestMessage is how much of a rule's message goes into a name.
const longestMessage = 100

func subjectOf(c *example.Constraint) string { return cmp.Or(c.Node.Field(), "the object") }

// nameOfBreach says what is wrong with a case that breaks c.
func nameOfBreach(c *example.Constraint) string {
	subject, k := subjectOf(c), c.Keyword
	if c.Rule != nil {
		text := []rune(strings.Join(strings.Fields(cmp.Or(c.Rule.Message, c.Rule.Rule)), " "))
		if len(text) > longestMessage {
			text = append(text[:longestMessage-3], '.', '.', '.')
		}
		return subject + " breaks the rule: " + string(text)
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
	return subjectOf(c) + verbs[c.Keyword.Name[:len("min")]] + amount(c, last)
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
