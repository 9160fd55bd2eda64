package manifest

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

var errNestedList = errors.New("kubectl does not read a List inside a List: move its items to the outer one")

// A batch is the documents of some input, beside the problems of the rest.
type batch struct {
	documents []*Document
	errs      []error
}

// fail keeps the list of problems flat, so that callers need unwrap only once.
func (b *batch) fail(err error) { b.errs = append(b.errs, Errors(err)...) }

// Errors takes apart an error that is joined, at any depth.
func Errors(err error) (all []error) {
	switch joined := err.(type) { //nolint:errorlint // this is what unwraps
	case nil:
	case interface{ Unwrap() []error }:
		for _, each := range joined.Unwrap() {
			all = append(all, Errors(each)...)
		}
	default:
		all = []error{err}
	}
	return all
}

// objects returns the section's object, or the objects of its List.
func (s *section) objects() batch {
	var b batch
	value, err := s.decode()
	if err != nil {
		b.fail(err)
	}
	if value != nil {
		s.collect(&b, value, nil)
	}
	return b
}

func (s *section) collect(b *batch, value any, path fieldref.Path) {
	if err := s.checkType(value, path); err != nil {
		b.fail(err)
	} else if isList(value) {
		s.noteList(value)
		s.collectItems(b, value, path)
	} else if err := s.checkValues(value, path); err != nil {
		b.fail(err)
	} else if document, err := s.document(value, path); err != nil {
		b.fail(err)
	} else {
		b.documents = append(b.documents, document)
	}
}

func (s *section) collectItems(b *batch, list any, path fieldref.Path) {
	kind, itemsPath := stringField(list, "kind"), path.Child("items")
	value, present := field(list, "items")
	items, ok := value.([]any)
	switch {
	case !present:
		b.fail(s.errorAt(path, errors.New(`the List has no "items"`)))
	case !ok && value != nil:
		b.fail(s.errorAt(itemsPath, fmt.Errorf(`"items" must be a list, not %s`, describe(value))))
	}
	for i, item := range items {
		// The server leaves the type out of the items of a typed list, and kubectl puts it back.
		if fields, ok := item.(map[string]any); ok && kind != "List" && stringField(item, "kind") == "" && stringField(item, "apiVersion") == "" {
			fields["kind"], fields["apiVersion"] = strings.TrimSuffix(kind, "List"), stringField(list, "apiVersion")
		}
		if isList(item) {
			b.fail(s.errorAt(itemsPath.At(i), errNestedList))
			continue
		}
		s.collect(b, item, itemsPath.At(i))
	}
}

// isList tells a list of objects from an object whose kind happens to end in List.
func isList(object any) bool {
	kind := stringField(object, "kind")
	if !strings.HasSuffix(kind, "List") {
		return false
	}
	metadata, _ := field(object, "metadata")
	name, _ := field(metadata, "name")
	if name != nil && name != "" || stringField(metadata, "generateName") != "" {
		return kind == "List" && stringField(object, "apiVersion") == "v1"
	}
	_, hasItems := field(object, "items")
	return hasItems || kind == "List"
}

// notManifest is the problem of a document that may be something else, such as a patch or a chart's values.
type notManifest struct{ error }

// WithWayOut adds advice to those of the joined problems that say that a document is no manifest.
func WithWayOut(err error, advice string) error {
	errs := Errors(err)
	for i, err := range errs {
		if problem, ok := errors.AsType[*Error](err); ok && errors.As(problem.Err, new(notManifest)) {
			errs[i] = &Error{problem.Position, fmt.Errorf("%w; %s", problem.Err, advice)}
		}
	}
	return errors.Join(errs...)
}

var manifestKey = regexp.MustCompile(`(?i)^(apiVersion|kind|metadata)$`)

// IsPlainlyOther reports whether a file is plainly no manifest, not even a broken one: each of its documents lacks
// all of apiVersion, kind and metadata, or if it cannot be parsed, the words apiVersion and kind.
func IsPlainlyOther(name string) bool {
	data, err := ReadFile(name, MaxFileSize)
	if err != nil {
		return false
	}
	f, err := newFile(name, data)
	return err == nil && !slices.ContainsFunc(split(f), func(s *section) bool {
		value, _ := s.decode()
		if items, _ := value.([]any); len(items) > 0 {
			value = items[0]
		}
		fields, _ := value.(map[string]any)
		if _, isNumber := fields["apiVersion"].(int); isNumber { // as in Grafana's files
			delete(fields, "apiVersion")
		}
		return slices.ContainsFunc(slices.Collect(maps.Keys(fields)), manifestKey.MatchString) ||
			value == nil && (strings.Contains(s.text, "apiVersion") || strings.Contains(s.text, "\nkind:"))
	})
}

func (s *section) checkType(value any, path fieldref.Path) error {
	if _, isMapping := value.(map[string]any); !isMapping {
		return s.errorAt(path, notManifest{fmt.Errorf("expected an object with apiVersion and kind, but found %s", describe(value))})
	}
	var missing []string
	for _, key := range []string{"apiVersion", "kind"} {
		found, _ := field(value, key)
		if found == nil || found == "" {
			missing = append(missing, key)
		} else if _, ok := found.(string); !ok {
			return s.errorAt(path.Child(key), fmt.Errorf("%s must be a string, not %s", key, describe(found)))
		}
	}
	if missing != nil {
		return s.errorAt(path, notManifest{fmt.Errorf("the object has no %s", strings.Join(missing, " and no "))})
	}
	return nil
}

func (s *section) document(value any, path fieldref.Path) (*Document, error) {
	data, err := json.Marshal(value)
	if err != nil {
		return nil, s.errorAt(path, err)
	}
	metadata, _ := field(value, "metadata")
	return &Document{
		APIVersion: stringField(value, "apiVersion"),
		Kind:       stringField(value, "kind"),
		Namespace:  stringField(metadata, "namespace"),
		Name:       stringField(metadata, "name"),
		json:       data,
		section:    s,
		path:       path,
	}, nil
}

func field(object any, key string) (value any, found bool) {
	fields, _ := object.(map[string]any)
	value, found = fields[key]
	return value, found
}

func stringField(object any, key string) string {
	value, _ := field(object, key)
	text, _ := value.(string)
	return text
}

func describe(value any) string {
	switch value.(type) {
	case nil:
		return "null"
	case map[string]any:
		return "a mapping"
	case []any:
		return "a list"
	case string:
		return "text"
	case bool:
		return "a boolean"
	}
	return "a number"
}
