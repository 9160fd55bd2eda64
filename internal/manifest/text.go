package manifest

import (
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf16"
	"unicode/utf8"
)

const byteOrderMark = "\uFEFF"

// A file is the text that its documents share.
type file struct {
	name string
	text string

	expansion atomic.Int64 // what aliases have added so far, in all sections

	indexOnce sync.Once
	lines     []string

	printableOnce sync.Once
	printable     []string
}

func newFile(name string, data []byte) (*file, error) {
	if len(data) > MaxFileSize {
		return nil, &Error{Position{File: name}, errTooLarge}
	}
	text, err := toUTF8(string(data))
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

// toUTF8 decodes a file. With an error, it returns the text that comes before the problem.
func toUTF8(raw string) (string, error) {
	switch {
	case strings.HasPrefix(raw, "\xff\xfe\x00\x00"), strings.HasPrefix(raw, "\x00\x00\xfe\xff"):
		return "", errors.New("the file is UTF-32: save it as UTF-8")
	case strings.HasPrefix(raw, "\xff\xfe"):
		return fromUTF16(raw, binary.LittleEndian)
	case strings.HasPrefix(raw, "\xfe\xff"):
		return fromUTF16(raw, binary.BigEndian)
	}
	if i := strings.IndexByte(raw, 0); i >= 0 {
		return raw[:i], errors.New("found a NUL byte: the file is binary, or UTF-16 without a byte order mark; save it as UTF-8")
	}
	if utf8.ValidString(raw) {
		return raw, nil
	}
	for i := 0; ; {
		r, size := utf8.DecodeRuneInString(raw[i:])
		if r == utf8.RuneError && size == 1 {
			return raw[:i], fmt.Errorf("byte %#x is not UTF-8: the file may be in an encoding such as Windows-1252; save it as UTF-8", raw[i])
		}
		i += size
	}
}

// fromUTF16 refuses broken characters, which the usual decoders replace without a word.
func fromUTF16(raw string, order binary.ByteOrder) (string, error) {
	var text strings.Builder
	text.Grow(len(raw) / 2)
	rest := []byte(raw)
	for ; len(rest) >= 2; rest = rest[2:] {
		r := rune(order.Uint16(rest))
		if utf16.IsSurrogate(r) {
			if len(rest) < 4 {
				break
			}
			if r = utf16.DecodeRune(r, rune(order.Uint16(rest[2:]))); r == utf8.RuneError {
				break
			}
			rest = rest[2:]
		}
		text.WriteRune(r)
	}
	if len(rest) > 0 {
		return text.String(), errors.New("the file starts as UTF-16, but this character is broken or cut short")
	}
	return text.String(), nil
}
