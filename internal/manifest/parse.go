package manifest

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/admitsim/admitsim/internal/memo"
	"github.com/admitsim/admitsim/internal/output/inorder"
)

// Parse returns the objects in a YAML or JSON file, with Lists replaced by their items. The good
// documents come back beside the joined errors of the bad ones. Each error is an *Error.
func Parse(name string, data []byte) ([]*Document, error) {
	b := parse(name, data)
	return b.documents, errors.Join(b.errs...)
}

// Read is Parse for a stream, of which it reads little more than MaxFileSize.
func Read(name string, r io.Reader) ([]*Document, error) {
	data, err := ReadAll(r)
	if err != nil {
		return nil, fileError(name, err)
	}
	return Parse(name, data)
}

// ParseFragment reads exactly one YAML or JSON document of any shape, such as a patch. If it
// is a long list of parts, name a key that each part has: the limit on an object then holds for each.
func ParseFragment(name string, data []byte, partKeys ...string) (*Document, error) {
	f, err := newFile(name, data)
	if err != nil {
		return nil, err
	}
	f.partKeys = partKeys
	sections := split(f)
	if len(sections) == 0 {
		return nil, &Error{Position{File: name}, errors.New("expected one document, but found none")}
	}
	value, err := sections[0].decode()
	if err == nil && partKeys == nil {
		err = sections[0].checkValues(value, nil)
	}
	if err != nil {
		return nil, err
	}
	if len(sections) > 1 {
		return nil, &Error{sections[1].content, errors.New("expected one document, but a second starts here")}
	}
	return sections[0].document(value, nil)
}

// ParseFragments returns those documents of a file that can be read, whatever their shape.
func ParseFragments(name string, data []byte) (docs []*Document) {
	f, err := newFile(name, data)
	if err != nil {
		return nil
	}
	for _, s := range split(f) {
		if value, err := s.decode(); err == nil {
			if doc, err := s.document(value, nil); err == nil {
				docs = append(docs, doc)
			}
		}
	}
	return docs
}

// FromJSON is FromValue for a value that has still to be decoded.
func FromJSON(name string, data []byte) (*Document, error) {
	value, err := unmarshalJSON(data)
	if err != nil {
		return nil, &Error{Position{File: name}, err}
	}
	return FromValue(name, value)
}

// FromValue makes a document of decoded JSON, which must have its apiVersion and kind.
// The document has no text, and all its positions are just the name.
func FromValue(name string, value any) (*Document, error) {
	s := &section{file: &file{name: name}, content: Position{File: name}}
	value, err := s.asJSON(value)
	if err == nil {
		err = s.checkType(value, nil)
	}
	if err != nil {
		return nil, err
	}
	return s.document(value, nil)
}

// parsed spares each test in a process from parsing the same CRDs again.
var parsed = memo.NewCache[batch](16 << 20)

// A smaller file is most likely the object of one request.
const smallestCached = 512

func parse(name string, data []byte) batch {
	if len(data) < smallestCached {
		return parseAnew(name, data, split)
	}
	b, _ := parsed.Get(memo.KeyOf([]byte(name), data), len(data), func() (batch, error) { return parseAnew(name, data, split), nil })
	b.documents, b.errs = slices.Clone(b.documents), slices.Clone(b.errs)
	return b
}

func parseAnew(name string, data []byte, split func(*file) []*section) batch {
	f, err := newFile(name, data)
	if err != nil {
		return batch{errs: []error{err}}
	}
	b := inParallel(split(f), (*section).objects)
	if f.expansion.Load() > MaxAliasExpansion {
		// Which section used up the allowance depends on timing, so the file is refused as a whole.
		return batch{errs: []error{&Error{Position{File: name}, errExpansion}}}
	}
	return b
}

// inParallel works through inputs on all cores, and returns the results in the order of inputs.
func inParallel[T any](inputs []T, work func(T) batch) batch {
	if len(inputs) == 1 {
		return work(inputs[0])
	}
	var all batch
	// Nothing cancels it, and taking a result cannot fail.
	_ = inorder.Each(context.Background(), inputs, func(_ context.Context, input T) batch { return work(input) }, func(result batch) error {
		all.documents, all.errs = append(all.documents, result.documents...), append(all.errs, result.errs...)
		return nil
	})
	return all
}
