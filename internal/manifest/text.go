package manifest

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const byteOrderMark = "\uFEFF"

// A file is the text that its documents share.
type file struct {
	name string
	text string
	// template is Helm's name for the file, if text was rendered from it.
	template string

	partKeys  []string     // as ParseFragment has them
	expansion atomic.Int64 // what aliases have added so far, in all sections

	indexOnce sync.Once
	lines     []string

	templatesOnce sync.Once
	templateLines []int

	listsMu   sync.Mutex
	nullLists []Position

	printableOnce sync.Once
	printable     []string
}

func newFile(name string, data []byte) (*file, error) {
	if len(data) > MaxFileSize {
		return nil, &Error{Position{File: name}, tooLarge(MaxFileSize)}
	}
	text, err := toUTF8(data)
	f := &file{name: name, text: normalize(text)}
	if err != nil {
		return nil, &Error{f.start().after(f.text), err}
	}
	return f, nil
}

func (f *file) start() Position { return Position{File: f.name, Line: 1, Column: 1} }

func (f *file) line(n int) string {
	f.indexOnce.Do(func() { f.lines = strings.Split(f.text, "\n") })
	if n < 1 || n > len(f.lines) {
		return ""
	}
	return f.lines[n-1]
}

// normalize drops carriage returns, and the byte order marks that cat leaves at the start of lines.
func normalize(text string) string {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	text = strings.ReplaceAll(text, "\r", "\n")
	if strings.Contains(text, byteOrderMark) {
		text = strings.ReplaceAll(strings.TrimLeft(text, byteOrderMark), "\n"+byteOrderMark, "\n")
	}
	return text
}

// toUTF8 decodes a file as kubectl does. With an error, it returns the text that comes before the problem.
func toUTF8(data []byte) (string, error) {
	text, _, _ := transform.String(unicode.BOMOverride(transform.Nop), string(data)) // neither of which fails
	if before, _, found := strings.Cut(text, "\x00"); found {
		return before, errors.New("found a NUL byte: the file is binary, UTF-32, or UTF-16 without a byte order mark; save it as UTF-8")
	}
	if !utf8.ValidString(text) {
		valid, length, _ := transform.String(encoding.UTF8Validator, text)
		return valid, fmt.Errorf("byte %#x is not UTF-8: the file may be in an encoding such as Windows-1252; save it as UTF-8", text[length])
	}
	return text, nil
}

// ReadText returns a file's bytes, and as much of its text as can be decoded. It is for
// telling what a file is before it is parsed.
func ReadText(name string) (data []byte, text string, err error) {
	data, err = ReadFile(name, MaxFileSize)
	text, _ = toUTF8(data) // the parser reports that
	return data, normalize(text), err
}
