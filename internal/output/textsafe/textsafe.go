// Package textsafe keeps users' text from steering the terminal that it is printed on.
package textsafe

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Line makes s safe for one line of a terminal. Control characters, line breaks, characters that
// reorder text and bytes that are not UTF-8 become visible escapes, such as \x1b, \n and \u202e.
func Line(s string) string {
	return escape(s, isUnsafe)
}

// Block is like Line, but keeps newlines and tabs.
func Block(s string) string {
	return escape(s, func(r rune) bool { return r != '\n' && r != '\t' && isUnsafe(r) })
}

func isUnsafe(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

func escape(s string, unsafe func(rune) bool) string {
	if utf8.ValidString(s) && !strings.ContainsFunc(s, unsafe) {
		return s
	}
	safe := make([]byte, 0, len(s))
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case r == utf8.RuneError && size == 1:
			safe = fmt.Appendf(safe, `\x%02x`, s[0])
		case unsafe(r):
			safe = append(safe, strings.Trim(strconv.QuoteRuneToASCII(r), "'")...)
		default:
			safe = append(safe, s[:size]...)
		}
		s = s[size:]
	}
	return string(safe)
}
