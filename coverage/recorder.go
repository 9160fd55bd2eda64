package coverage

import (
	"maps"
	"slices"
	"sync"

	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/internal/apiserver/settings"
	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/trace/explain"
	"github.com/admitsim/admitsim/pipeline"
)

// A Recorder counts what the rules of its pipelines do. It keeps their manifests and
// three counters for each rule, and nothing of a request. The zero value is ready to
// use. It is safe for concurrent use, and must not be copied.
type Recorder struct {
	mu          sync.Mutex
	requests    int
	definitions map[documentKey]*definition
	files       map[fileKey]*file
}

// Option makes a pipeline, its variants and their clusters report to r, once however often
// it is given. The option of a nil Recorder does nothing, and costs nothing.
func (r *Recorder) Option() pipeline.Option {
	if r == nil {
		return pipeline.Option{}
	}
	return pipeline.Option(settings.New(func(s *settings.Settings) error {
		if slices.ContainsFunc(s.OnLoad, func(o settings.LoadObserver) bool { return o.Owner == r }) {
			return nil
		}
		s.OnLoad = append(slices.Clip(s.OnLoad), settings.LoadObserver{Owner: r, Loaded: r.loaded})
		return settings.Apply(settings.Option(pipeline.Observe(r.judged)), s)
	}))
}

func (r *Recorder) loaded(sources apiserver.Sources) {
	// The two CRDs of an XRD share their rules, which are named after the first.
	for _, revision := range slices.Sorted(maps.Keys(sources)) {
		r.definitionOf(sources[revision])
	}
}

func (r *Recorder) judged(result *pipeline.Result) {
	report := explain.Of(result)
	outcomes := judge(report.Record, func(revision int64) *definition { return r.definitionOf(report.Sources[revision]) })
	r.mu.Lock()
	defer r.mu.Unlock()
	r.requests++
	for rule, outcome := range outcomes {
		switch outcome {
		case held:
			rule.Passed++
		case forgiven:
			rule.Forgiven++
		case refused:
			rule.Refused++
		}
	}
}

// documentKey is the same each time that a document is read.
type documentKey struct {
	at   manifest.Position
	text string
}

// definitionOf returns nil for a document that can have no rules.
func (r *Recorder) definitionOf(doc *manifest.Document) *definition {
	if doc == nil {
		return nil
	}
	read := readers[apiserver.KindOf(doc).GroupKind()]
	if read == nil {
		return nil
	}
	key := documentKey{doc.Position(), contentOf(doc)}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.definitions == nil {
		r.definitions, r.files = map[documentKey]*definition{}, map[fileKey]*file{}
	}
	if r.definitions[key] == nil {
		r.definitions[key] = &definition{doc: doc, file: r.fileOf(doc), byPath: map[string]*Rule{}}
		read(r.definitions[key])
	}
	return r.definitions[key]
}
