package suite

import (
	"errors"
	"slices"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/source"
	"github.com/admitsim/admitsim/pipeline"
)

// maxPatched stops a JSON patch that grows its object copy by copy, each within the server's
// limit on copies. It is well above what the server takes.
const maxPatched = 8 << 20

// documents reads what a source in the suite stands for.
type documents func() ([]*manifest.Document, error)

func (n node) sources() []pipeline.Source {
	var sources []pipeline.Source
	for _, item := range n.items() {
		sources = append(sources, item.source())
	}
	return sources
}

func (n node) oldSource() pipeline.Source {
	if stored := n.at("stored"); !n.isInline() && n.has("stored") {
		return pipeline.StoredAs(stored.at("apiVersion").text(), stored.at("kind").text(), stored.at("namespace").text(), stored.at("name").text())
	}
	return n.source()
}

func (n node) isInline() bool { return n.has("apiVersion") }

func (n node) source() pipeline.Source {
	if !n.isInline() && n.has("created") {
		return pipeline.Created(n.at("created").source())
	}
	read := n.documents()
	return pipeline.Source(source.New(n.position().String()+": "+n.name(), func([]*runtime.Scheme) (manifest.Set, error) {
		docs, err := read()
		return manifest.Set{Documents: docs}, err
	}))
}

func (n node) documents() documents {
	switch {
	case n.named[n.text()] != nil:
		return n.named[n.text()]
	case kindOf(n.value) == textKind:
		n.patterns = append(n.patterns, n.file())
		return n.readFiles
	case n.isInline():
		docs, err := n.doc.ObjectsAt(n.path, n.value)
		for _, problem := range pipeline.Problems(err) {
			n.problems = append(n.problems, &manifest.Error{Position: manifest.Position(problem.Position), Err: errors.New(problem.Message)})
		}
		return func() ([]*manifest.Document, error) { return slices.Clone(docs), nil }
	}
	base, repeats := n.at("base").documents(), n.at("repeat").repeats()
	return func() ([]*manifest.Document, error) {
		docs, err := base()
		if err == nil && n.has("only") {
			docs, err = n.at("only").choose(docs)
		}
		if err == nil && n.has("patch") {
			docs, err = n.at("patch").applyTo(docs)
		}
		if err == nil && n.has("repeat") {
			docs, err = n.at("repeat").repeatIn(docs, repeats)
		}
		return docs, err
	}
}

// objects reads each of a suite's objects once, however many cases name it.
func (n node) objects() map[string]documents {
	named := map[string]documents{}
	for name := range n.fields() {
		before := len(n.problems)
		if name == "" {
			n.failf("an object needs a name")
		} else if n.at(name).check(inlineShape); len(n.problems) == before {
			named[name] = n.at(name).documents()
		}
	}
	return named
}

// readFiles gives a problem that has no line of its own the line that names the file.
func (n node) readFiles() ([]*manifest.Document, error) {
	set, err := manifest.FindFiles(n.file()).Read()
	if slices.ContainsFunc(pipeline.Problems(err), func(p pipeline.Problem) bool { return p.Position.Line == 0 }) {
		err = n.errorf("%w", err)
	}
	return set.Documents, err
}

func (n node) choose(docs []*manifest.Document) ([]*manifest.Document, error) {
	kinds, name := n.at("kind").texts(), n.at("name").text()
	var chosen []*manifest.Document
	for _, doc := range docs {
		if (kinds == nil || slices.Contains(kinds, doc.Kind)) && (name == "" || name == doc.Name) {
			chosen = append(chosen, doc)
		}
	}
	if len(chosen) == 0 {
		return nil, n.errorf("no object of the base has this kind and name")
	}
	for _, kind := range kinds {
		if !slices.ContainsFunc(chosen, func(doc *manifest.Document) bool { return doc.Kind == kind }) {
			return nil, n.errorf("no %s of the base is chosen", kind)
		}
	}
	return chosen, nil
}

func (n node) applyTo(docs []*manifest.Document) ([]*manifest.Document, error) {
	if len(docs) != 1 {
		return nil, n.errorf("a patch needs one object, and the base holds %d; choose with only", len(docs))
	}
	patch, err := n.doc.FragmentAt(n.path, n.value)
	if err != nil {
		return nil, err
	}
	var data []byte
	if kindOf(n.value) == listKind {
		data, err = n.applyOperations(docs[0].JSON(), patch.JSON())
	} else if data, err = jsonpatch.MergePatch(docs[0].JSON(), patch.JSON()); err != nil {
		err = n.errorf("%w", err)
	}
	if err != nil {
		return nil, err
	}
	patched, err := docs[0].Patched(patch, data)
	if err != nil {
		return nil, n.errorf("after the patch, %w", errors.Unwrap(err))
	}
	return []*manifest.Document{patched}, nil
}

// applyOperations applies a JSON patch step by step, to know which one fails.
func (n node) applyOperations(data, patch []byte) ([]byte, error) {
	operations, err := jsonpatch.DecodePatch(patch)
	if err != nil {
		return nil, n.errorf("%w", err)
	}
	for i, item := range n.items() {
		if op := item.at("op").text(); !item.has("value") && (op == "add" || op == "replace" || op == "test") {
			return nil, item.errorf("%s needs a value", op)
		}
		if data, err = operations[i : i+1].Apply(data); err != nil {
			return nil, item.errorf("%w", err)
		}
		if len(data) > maxPatched {
			return nil, item.errorf("the patch makes the object larger than %d MiB", maxPatched>>20)
		}
	}
	return data, nil
}
