package manifest

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	yamlv3 "go.yaml.in/yaml/v3"
)

// grammarProblems are those for which the YAML libraries count lines from 0 rather than from 1.
var grammarProblems = []string{
	"did not find expected <document start>",
	"did not find expected node content",
	"did not find expected '-' indicator",
	"did not find expected key",
	"did not find expected ',' or ']'",
	"did not find expected ',' or '}'",
	"found undefined tag handle",
	"found duplicate %YAML directive",
	"found duplicate %TAG directive",
	"found incompatible YAML document",
}

// unfinished words the problems that are noticed lines after their cause, by what to look for there.
var unfinished = map[string]string{
	"could not find expected ':'":         `expected "key: value", with a space after the colon`,
	"found unexpected end of stream":      "a quote is not closed",
	"found unexpected document indicator": "a quote is not closed",
	"did not find expected ',' or ']'":    `the list that starts here lacks a "," or its "]"`,
	"did not find expected ',' or '}'":    `the mapping that starts here lacks a "," or its "}"`,
}

// advice adds the usual cause to problems that do not name it.
var advice = map[string]string{
	"did not find expected key":                      "check the indentation and the quotes",
	"did not find expected '-' indicator":            "check the indentation",
	"did not find expected <document start>":         `check the indentation, and put "---" between documents`,
	"mapping values are not allowed in this context": `check the indentation, and quote a value that holds ": "`,
	"found character that cannot start any token":    "quote a value that starts with @, ` or %",
	"found incompatible YAML document":               "Kubernetes reads YAML 1.1, so remove the %YAML directive",
}

// explain turns an error of the YAML decoder into one with the file's line and the likely cause.
func (s *section) explain(err error) error {
	line, problem := cutLine(err)
	line = min(newLineTable(s).inFile(max(line, 1)), s.lastLine())
	switch {
	case errors.Is(err, errTrailingText):
		return &Error{s.content, err}
	case strings.HasPrefix(problem, "exceeded max depth"):
		return &Error{Position{File: s.file.name, Line: line}, errTooDeep}
	case problem == "document contains excessive aliasing":
		return &Error{s.content, errAliasing}
	case strings.HasPrefix(s.file.line(line), "```"):
		return &Error{Position{s.file.name, line, 1}, errors.New("a Markdown code fence is not YAML: remove this line")}
	case s.jsonErr != nil && looksLikeJSON(s.text):
		return s.jsonErr
	case problem == "control characters are not allowed":
		if i := strings.IndexFunc(s.text, isForbidden); i >= 0 {
			return &Error{s.start.after(s.text[:i]), fmt.Errorf("the control character %+.1q is not allowed in YAML", s.text[i:])}
		}
	case strings.HasPrefix(problem, "unknown anchor '"):
		name, _, _ := strings.Cut(strings.TrimPrefix(problem, "unknown anchor '"), "'")
		above, _, _ := strings.Cut(s.text, "*"+name)
		return &Error{s.start.after(above), fmt.Errorf("the alias *%s has no anchor above it in this document; quote it if it is text", s.quote(name))}
	}
	if err := s.findMistake(line); err != nil {
		return err
	}
	problem = quotedByYAML.ReplaceAllStringFunc(problem, s.quote)
	if cause, ok := unfinished[problem]; ok {
		line, problem = s.causeLine(line, problem), cause
		if err := s.mistakeOn(line); err != nil {
			return err
		}
	} else if hint, ok := advice[problem]; ok {
		problem += ": " + hint
	}
	return &Error{Position{File: s.file.name, Line: line}, errors.New("invalid YAML: " + problem)}
}

// cutLine takes apart "yaml: line 3: problem", the only form in which the libraries tell a line.
func cutLine(err error) (line int, problem string) {
	problem = strings.TrimPrefix(err.Error(), "yaml: ")
	if rest, ok := strings.CutPrefix(problem, "line "); ok {
		number, after, _ := strings.Cut(rest, ": ")
		if line, err := strconv.Atoi(number); err == nil {
			if slices.Contains(grammarProblems, after) {
				line++
			}
			return line, after
		}
	}
	return 0, problem
}

// causeLine asks yaml.v3, which reports where a construct began, whereas v2 reports where it gave up.
func (s *section) causeLine(noticed int, problem string) int {
	// v3 takes its first line for no line at all, so the text is moved down by one.
	err := yamlv3.NewDecoder(io.MultiReader(strings.NewReader("\n"), s.reader())).Decode(&yamlv3.Node{})
	if err != nil {
		if line, found := cutLine(err); found == problem && line > 1 {
			return min(noticed, newLineTable(s).inFile(line-1))
		}
	}
	return noticed
}

// looksLikeJSON tells broken JSON from broken YAML in flow style, by whether its first key is quoted.
func looksLikeJSON(text string) bool {
	text = strings.TrimLeft(text, "[{ \t\n")
	return strings.HasPrefix(text, `"`) || strings.HasPrefix(text, "//")
}

func isForbidden(r rune) bool {
	return r < ' ' && r != '\t' && r != '\n' || r >= 0x7f && r < 0xa0 && r != 0x85 || r == 0xfffe || r == 0xffff
}
