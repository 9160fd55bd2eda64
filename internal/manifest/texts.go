package manifest

import "os"

// ReadText returns a file's bytes, and as much of its text as can be decoded. It is for
// telling what a file is before it is parsed.
func ReadText(name string) (data []byte, text string, err error) {
	opened, err := os.Open(name)
	if err != nil {
		return nil, "", fileError(name, err)
	}
	defer opened.Close()
	if data, err = ReadAll(opened); err != nil {
		return nil, "", fileError(name, err)
	}
	text, _ = toUTF8(data) // the parser reports that
	return data, normalize(text), nil
}
