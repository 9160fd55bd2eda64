package secret

import (
	"html"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"
)

// A view is a text with some levels of escaping undone.
type view struct {
	text string
	// from has, for each byte, the part of the original text that it stands for. It is nil
	// in the view of the original.
	from []span
}

type span struct{ start, end int }

func (v view) original(s span) span {
	if v.from == nil {
		return s
	}
	return span{v.from[s.start].start, v.from[s.end-1].end}
}

// deepestEscape allows for JSON in an annotation, in JSON, in a quoted message, around a value
// that has escapes of its own.
const deepestEscape = 6

// views returns text, and what is left after each level of escaping is undone. A value and
// its escaped copy, in whichever language, come to the same in the end.
func views(text string) []view {
	all := []view{{text: text}}
	for range deepestEscape {
		next, changed := all[len(all)-1].replaced(escapes)
		if !changed {
			break
		}
		all = append(all, next)
	}
	// This comes last, or it would make an escape of a backslash and what follows a space.
	if next, changed := all[len(all)-1].replaced(fillers); changed {
		all = append(all, next)
	}
	return all
}

// escapes matches those of JSON, Go, YAML, URLs and HTML.
var escapes = regexp.MustCompile(`\\+(?:u[dD][89abAB][[:xdigit:]]{2}\\+u[[:xdigit:]]{4}|u[[:xdigit:]]{4}|U[[:xdigit:]]{8}|x[[:xdigit:]]{2}|[abfnrtv])?|%[[:xdigit:]]{2}|&#?\w{2,8};`)

// fillers are dropped, because YAML folds lines and doubles quotes, and a URL has a plus for a space.
var fillers = regexp.MustCompile(`[\s+']+`)

// replaced returns the view with each match replaced by what it means, and whether that differs.
func (v view) replaced(pattern *regexp.Regexp) (view, bool) {
	matches := pattern.FindAllStringIndex(v.text, -1)
	if matches == nil {
		return v, false
	}
	text, from, done := make([]byte, 0, len(v.text)), make([]span, 0, len(v.text)), 0
	for _, match := range append(matches, []int{len(v.text), len(v.text)}) {
		for ; done < match[0]; done++ {
			text, from = append(text, v.text[done]), append(from, v.original(span{done, done + 1}))
		}
		for _, b := range []byte(meaning(v.text[match[0]:match[1]])) {
			text, from = append(text, b), append(from, v.original(span{match[0], match[1]}))
		}
		done = match[1]
	}
	return view{string(text), from}, string(text) != v.text
}

func meaning(escape string) string {
	body := strings.ReplaceAll(escape, `\`, "")
	switch {
	case strings.HasPrefix(escape, "&"):
		return html.UnescapeString(escape)
	case strings.HasPrefix(escape, "%"):
		body = "x" + escape[1:]
	case len(body) == len("ud83dude00") && body[0] == 'u':
		high, _ := strconv.ParseInt(body[1:5], 16, 32) // the pattern has seen the digits
		low, _ := strconv.ParseInt(body[6:], 16, 32)
		return string(utf16.DecodeRune(rune(high), rune(low)))
	case !strings.HasPrefix(escape, `\`):
		return ""
	}
	meant, _ := strconv.Unquote(`"\` + body + `"`) // a lone backslash means nothing
	return meant
}
