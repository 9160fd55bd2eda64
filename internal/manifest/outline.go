package manifest

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"
)

// An Outline says which object a document holds. The document is parsed when it is asked for.
type Outline struct {
	APIVersion, Kind, Namespace, Name string
	Position                          Position
	// Document returns an *Error if the text is not the one object that was outlined.
	Document func() (*Document, error)
}

// Outlines returns the documents of a file that holds one object in each. It parses only those
// whose layout is not the one that kubectl prints. One of them that is broken has an empty outline.
func Outlines(name string, data []byte) ([]Outline, error) {
	f, err := newFile(name, data)
	if err != nil {
		return nil, err
	}
	var outlines []Outline
	for _, s := range split(f) {
		o, plain := s.skim()
		o.Position, o.Document = s.content, sync.OnceValues(s.only)
		if plain {
			o.Document = sync.OnceValues(o.confirm)
		} else if doc, err := o.Document(); err == nil {
			o.APIVersion, o.Kind, o.Namespace, o.Name = doc.APIVersion, doc.Kind, doc.Namespace, doc.Name
		}
		outlines = append(outlines, o)
	}
	return outlines, nil
}

func (s *section) only() (*Document, error) {
	value, err := s.decode()
	if err == nil {
		err = s.checkType(value, nil)
	}
	if err != nil {
		return nil, err
	}
	return s.document(value, nil)
}

func (o Outline) confirm() (*Document, error) {
	doc, err := o.Document()
	if err == nil && (doc.APIVersion != o.APIVersion || doc.Kind != o.Kind || doc.Namespace != o.Namespace || doc.Name != o.Name) {
		return nil, &Error{o.Position, fmt.Errorf("this is laid out like the %s %s, and is the %s %s", o.Kind, o.Name, doc.Kind, doc.Name)}
	}
	return doc, err
}

var (
	// plainWord matches a scalar that can be nothing but its own text, or a word such as true,
	// which confirm catches.
	plainWord = regexp.MustCompile(`^[A-Za-z]([A-Za-z0-9./:_-]*[A-Za-z0-9])?$`)
	topLevel  = regexp.MustCompile(`\n[^ \n#]`)
)

// skim finds the lines that name the object, and reports whether they are all there and plain.
// The YAML libraries cannot read a few fields without parsing all the others.
func (s *section) skim() (o Outline, plain bool) {
	plain = true
	after := func(text, key string) string {
		rest, found := strings.CutPrefix(text, key[1:])
		if !found {
			_, rest, found = strings.Cut(text, key)
		}
		word, _, _ := strings.Cut(rest, "\n")
		plain = plain && (!found || plainWord.MatchString(word))
		return word
	}
	_, metadata, _ := strings.Cut(s.text, "\nmetadata:\n")
	if end := topLevel.FindStringIndex(metadata); end != nil {
		metadata = metadata[:end[0]]
	}
	o = Outline{
		APIVersion: after(s.text, "\napiVersion: "), Kind: after(s.text, "\nkind: "),
		Namespace: after(metadata, "\n  namespace: "), Name: after(metadata, "\n  name: "),
	}
	if !plain || o.APIVersion == "" || o.Kind == "" || o.Name == "" {
		return Outline{}, false
	}
	return o, true
}

// Only returns the name and the content of the one file that was found.
func (f Found) Only() (name string, data []byte, err error) {
	if err := errors.Join(f.errs...); err != nil {
		return "", nil, err
	}
	if len(f.files) != 1 {
		return "", nil, fmt.Errorf("found %d files where one is wanted", len(f.files))
	}
	data, err = readFrom(f.fsys, f.files[0], MaxFileSize)
	return f.files[0], data, err
}
