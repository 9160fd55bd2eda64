package property

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"reflect"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/admitsim/admitsim/internal/trace/explain"
	"github.com/admitsim/admitsim/pipeline"
)

// converts has the served versions other than the subject's.
type converts struct{ others []string }

func (converts) name() string { return "Converts" }

func (p converts) check(s *search, x *exchange) (faults []fault) {
	if x.saved == nil {
		if x.result.Code() == http.StatusInternalServerError && slices.ContainsFunc(x.violations(), isAtSave) && s.decodesAsGiven(x.sent) {
			return []fault{{cause: "unconvertible", problem: "the object is valid, and cannot be stored: " + x.denial(), row: row{x.source, wantAllowed}}}
		}
		return nil
	}
	faults = p.lostInRequest(s, x)
	for _, version := range p.others {
		there, back, err := s.roundTrip(x.saved, version)
		if err != nil {
			if s.decodesAsGiven(x.saved) {
				problem := fmt.Sprintf("the object is admitted, and cannot be converted to %s and back: %v", version, err)
				faults = append(faults, fault{cause: "unconvertible", problem: problem, row: row{x.source, wantInvalid}})
			}
			continue
		}
		for _, c := range s.asRead().losses(x.saved, back) {
			faults = append(faults, s.loss(c, "read as "+version+" and written back", row{func() string { return s.readSource(there) }, wantAsIn(x.saved, c.path)}))
		}
	}
	return faults
}

func isAtSave(v pipeline.Violation) bool { return v.Stage == pipeline.StageSave }

// decodesAsGiven is false if Decodes has a finding about obj, which a typed converter would only repeat.
func (s *search) decodesAsGiven(obj object) bool {
	return !slices.ContainsFunc(s.goTypes, func(t reflect.Type) bool {
		_, err := decodeValue(t, obj)
		return err != nil
	})
}

// lostInRequest finds what conversion took from the object before the client saw it again.
func (p converts) lostInRequest(s *search, x *exchange) (faults []fault) {
	judged := explain.Of(x.result).Judged()
	for _, c := range s.asRead().losses(judged, x.saved) {
		faults = append(faults, s.loss(c, "stored and read again", row{x.source, wantAsIn(judged, c.path)}))
	}
	// The server also converts for a webhook that takes another version. A loss there looks like
	// the work of the webhook, unless conversion alone has the same result.
	sent, err := s.checker.Settle(x.sent)
	mutated := s.asRead().losses(sent, judged)
	if err != nil || len(mutated) == 0 {
		return faults
	}
	for _, version := range p.others {
		_, back, err := s.roundTrip(sent, version)
		for _, c := range mutated {
			if err == nil && reflect.DeepEqual(valueAt(back, c.path), c.after) {
				faults = append(faults, s.loss(c, "converted to "+version+" and back", row{x.source, wantAsIn(sent, c.path)}))
			}
		}
	}
	return faults
}

func (s *search) loss(c change, how string, r row) fault {
	f := fault{path: c.path, cause: "lost in conversion", problem: fmt.Sprintf("when the object is %s, %s", how, c), row: r}
	if c.with != nil {
		f.origin, f.problem = s.field(c.with), fmt.Sprintf("%s, with all of %s", f.problem, c.with)
	}
	switch {
	case c.after == absent && explain.IsBlank(c.before) && s.asRead().goType == nil:
		f.fix = "keep it in a pointer in each version. If this version's Go type takes it for no value, give that type to pipeline.WithScheme"
	case explain.IsBlank(c.before):
		f.fix = "keep it in a pointer in each version, since omitempty drops a zero value"
	default:
		f.fix = "have the conversion carry the value, in an annotation if the other version has no field for it"
	}
	return f
}

// roundTrip returns obj as another version shows it, and that in the subject's version again.
func (s *search) roundTrip(obj object, version string) (there, back object, err error) {
	if there, err = s.storeAndGet(obj, version); err == nil {
		back, err = s.storeAndGet(there, s.kind.Version)
	}
	return there, back, err
}

// storeAndGet stores obj past admission, so that no mutator hides a loss, and reads it in a version.
func (s *search) storeAndGet(obj object, version string) (object, error) {
	cluster, err := s.pipeline.NewCluster(pipeline.Seed(sourceOf(obj)))
	if errors.Is(err, pipeline.ErrUnsupported) {
		s.abort(err)
	}
	if err != nil {
		return nil, errors.New(pipeline.Problems(err)[0].Cause)
	}
	defer func() {
		if err := cluster.Close(); err != nil {
			s.abort(err)
		}
	}()
	config := cluster.RESTConfig()
	request, err := http.NewRequestWithContext(s.ctx, http.MethodGet, config.Host+s.urlOf(obj, version), nil)
	if err != nil {
		return nil, err
	}
	response, err := config.Transport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	var read object
	data, err := io.ReadAll(response.Body)
	if err := errors.Join(err, json.Unmarshal(data, &read)); err != nil {
		return nil, err
	}
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%v", read["message"])
	}
	return read, nil
}

func (s *search) urlOf(obj object, version string) string {
	u, scope := unstructured.Unstructured{Object: obj}, ""
	if s.definition.Spec.Scope == apiextensionsv1.NamespaceScoped {
		scope = "/namespaces/" + cmp.Or(u.GetNamespace(), metav1.NamespaceDefault)
	}
	return fmt.Sprintf("/apis/%s/%s%s/%s/%s", s.kind.Group, version, scope, s.definition.Spec.Names.Plural, u.GetName())
}

// readSource is a request that answers with stored, in the subject's version.
func (s *search) readSource(stored object) string {
	u := unstructured.Unstructured{Object: stored}
	return fmt.Sprintf(`pipeline.Patch(pipeline.StoredAs(%q, %q, %q, %q), "application/merge-patch+json", "{}", pipeline.Given(%s))`,
		s.kind.GroupVersion(), s.kind.Kind, u.GetNamespace(), u.GetName(), yamlSource(stored))
}
