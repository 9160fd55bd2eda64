package suite

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"

	"k8s.io/apimachinery/pkg/util/json"

	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/pipeline"
)

// Parse reads one suite, in YAML or JSON. file is what positions call it, and what its
// paths are relative to. The files that it names are read when it is run.
func Parse(file string, data []byte) (*Suite, error) {
	root, err := readRoot(file, data)
	if err != nil {
		return nil, err
	}
	if root.check(suiteShape); len(root.problems) > 0 {
		return nil, root.err()
	}
	root.named = root.at("objects").objects()
	s := &Suite{File: file, options: root.pipelineOptions()}
	lines := map[string]int{}
	for _, n := range root.at("cases").items() {
		c := Case{
			Name: n.at("name").text(), Position: pipeline.Position(n.position()),
			request: n.request(), want: n.at("want").expectation(), options: n.pipelineOptions(),
		}
		if line, taken := lines[c.Name]; taken {
			n.at("name").failf("the case on line %d is also named %q", line, c.Name)
		}
		lines[c.Name] = c.Position.Line
		s.Cases = append(s.Cases, c)
	}
	if len(root.problems) > 0 {
		return nil, root.err()
	}
	s.patterns, s.goldens = root.patterns, root.goldens
	runTogether(false, s)
	return s, nil
}

func readRoot(file string, data []byte) (node, error) {
	doc, err := manifest.ParseFragment(file, data, "want")
	if err != nil {
		return node{}, err
	}
	root := node{reader: &reader{doc: doc, folder: filepath.Dir(file)}}
	if err := json.Unmarshal(doc.JSON(), &root.value); err != nil {
		return node{}, root.errorf("%w", err)
	}
	// The keys of another kind, or of a later version, are not worth listing.
	if doc.APIVersion != "" && doc.APIVersion != apiVersion || doc.Kind != "" && doc.Kind != kind {
		return node{}, root.errorf("this is no suite that can be read: it has apiVersion %q and kind %q, where a suite has %q and %q",
			doc.APIVersion, doc.Kind, apiVersion, kind)
	}
	return root, nil
}

// pipelineOptions reads the keys that a suite and a case have in common.
func (n node) pipelineOptions() []pipeline.Option {
	var options []pipeline.Option
	if n.has("load") {
		options = append(options, pipeline.Load(n.at("load").sources()...))
	}
	if n.has("skipWebhooks") {
		options = append(options, pipeline.SkipWebhooks(n.at("skipWebhooks").texts()...))
	}
	if n.has("assumeControllers") {
		options = append(options, pipeline.AssumeControllers(n.at("assumeControllers").isTrue()))
	}
	return options
}

// err returns the problems in the order of the file. One in an anchor is there once.
func (r *reader) err() error {
	slices.SortStableFunc(r.problems, func(a, b *manifest.Error) int {
		return cmp.Or(a.Position.Line-b.Position.Line, a.Position.Column-b.Position.Column)
	})
	var errs []error
	seen := map[string]bool{}
	for _, problem := range r.problems {
		if text := problem.Error(); !seen[text] {
			seen[text] = true
			errs = append(errs, problem)
		}
	}
	return errors.Join(errs...)
}
