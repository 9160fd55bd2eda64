package property

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/admitsim/admitsim/pipeline"
)

// An Option is a property to check, or says how to search. It can be used any number of times.
type Option struct{ apply func(*search) error }

const defaultTries = 100

// Decodes wants every admitted object to decode into the Go type of into, as a client decodes it.
// One stored object that does not stops the informer of the whole kind.
//
// A status that is a subresource is taken to be written from Go. So there it is no finding that
// the schemas which controller-gen writes for metav1.Time, metav1.MicroTime, resource.Quantity and
// intstr.IntOrString are a little wider than those types.
func Decodes(into runtime.Object) Option {
	return withType("Decodes", into, func(t reflect.Type) property { return decodes{t} })
}

// SurvivesUpdate wants every admitted object to be admitted and unchanged when it is read into the
// Go type of through and written back, which a controller does to add a finalizer.
//
// What the type reads as the same is no change: a zero value in place of none, or 1h0m0s for 1h.
// If such a change makes the server refuse the update, that is a finding.
func SurvivesUpdate(through runtime.Object) Option {
	return withType("SurvivesUpdate", through, func(t reflect.Type) property { return survives{t} })
}

func withType(name string, obj runtime.Object, of func(reflect.Type) property) Option {
	return Option{func(s *search) error {
		t := reflect.TypeOf(obj)
		if _, isUnstructured := obj.(runtime.Unstructured); isUnstructured || t == nil || t.Kind() != reflect.Pointer || t.Elem().Kind() != reflect.Struct {
			return fmt.Errorf("%s needs a pointer to the Go type of %s, and got %T", name, s.kind.Kind, obj)
		}
		for _, scheme := range s.schemes {
			kinds, _, _ := scheme.ObjectKinds(reflect.New(t.Elem()).Interface().(runtime.Object))
			if len(kinds) == 1 && kinds[0].Kind != s.kind.Kind {
				return fmt.Errorf("%s needs the Go type of %s, and %v is that of %s", name, s.kind.Kind, t, kinds[0].Kind)
			}
		}
		if !slices.Contains(s.goTypes, t.Elem()) {
			s.goTypes = append(s.goTypes, t.Elem())
		}
		s.properties = append(s.properties, of(t.Elem()))
		return nil
	}}
}

// Stable wants every saved object to be admitted and unchanged when it is sent again as it is.
func Stable() Option {
	return Option{func(s *search) error {
		s.properties, s.readsCode = append(s.properties, stable{}), true
		return nil
	}}
}

// Converts wants every admitted object to lose nothing on its way to storage, nor when it is read in
// another served version, stored from there and read again. What conversion adds is no loss, and
// neither is another spelling of a duration, a quantity or a time.
//
// A lost 0 or false is a finding, unless the Go type of the version has no pointer there and so
// cannot tell it from no value. That type is known from [pipeline.WithScheme], [Decodes] or
// [SurvivesUpdate].
func Converts() Option {
	return Option{func(s *search) error {
		others := slices.DeleteFunc(s.definition.Served(), func(version string) bool { return version == s.kind.Version })
		if len(others) == 0 && s.version.Storage {
			return fmt.Errorf("there is nothing for Converts to check, because %s serves and stores only %s", s.definition.Name, s.kind.Version)
		}
		s.properties, s.readsCode = append(s.properties, converts{others}), true
		return nil
	}}
}

// Immutable wants no short run of admitted updates to change or remove a value at one of the paths,
// once it is set. An empty string, list or map is not set. In a path, [*] stands for each item of
// a list or entry of a map, as in spec.ports[*].protocol; removing the item removes the value.
func Immutable(paths ...string) Option {
	paths = slices.Clone(paths)
	return Option{func(s *search) error {
		if len(paths) == 0 {
			return errors.New("give Immutable the path of a field, such as spec.name")
		}
		var errs []error
		for _, text := range paths {
			path, err := s.parse(text)
			if err == nil && len(path) == 0 {
				err = fmt.Errorf("the path %q names no field", text)
			}
			if err != nil {
				errs = append(errs, fmt.Errorf("in Immutable: %w", err))
			}
			s.properties = append(s.properties, immutable{path})
		}
		return errors.Join(errs...)
	}}
}

// AgreesWith wants other to give the same verdict and to save the same object, on creates and on
// updates, valid or not. The two may word a denial differently. Use it when a webhook is rewritten
// in CEL, or a policy is edited.
func AgreesWith(other *pipeline.Pipeline) Option {
	return Option{func(s *search) error {
		theirs, err := newSubject(s.ctx, other, s.kind)
		if err != nil {
			return fmt.Errorf("in the pipeline of AgreesWith: %w", err)
		}
		s.properties, s.others, s.readsCode = append(s.properties, agrees{theirs}), append(s.others, theirs), true
		return nil
	}}
}

// Holds wants check to return nil for the result of each admitted request. name is what a failure
// calls it. check is never called concurrently, and has to give the same answer each time.
func Holds(name string, check func(*pipeline.Result) error) Option {
	return Option{func(s *search) error {
		if name == "" || check == nil {
			return errors.New("give Holds a name and a function")
		}
		s.properties, s.readsCode = append(s.properties, holds{name, check}), true
		return nil
	}}
}

// Samples gives objects to start from, for a kind whose webhooks or policies ask for something that
// the search cannot guess, or apply only to some namespaces or labels. Each one must be admitted.
// Objects of other kinds and versions are passed over.
func Samples(srcs ...pipeline.Source) Option {
	srcs = slices.Clone(srcs)
	return Option{func(s *search) error { return s.readSamples(srcs) }}
}

// Known accepts the findings at or below each path, written as a finding writes it. The check
// fails if a path has none, so that the exception goes when the bug does.
func Known(paths ...string) Option {
	paths = slices.Clone(paths)
	return Option{func(s *search) error {
		var errs []error
		for _, text := range paths {
			path, err := s.parse(text)
			if err != nil {
				errs = append(errs, fmt.Errorf("in Known: %w", err))
			}
			s.known = append(s.known, &exception{field: s.field(path)})
		}
		return errors.Join(errs...)
	}}
}

// Seed chooses other random objects. The default is 0, on every run.
func Seed(seed uint64) Option {
	return Option{func(s *search) error {
		s.seed = seed
		return nil
	}}
}

// Tries says how many random objects to try, and in proportion how many combinations of fields.
// The default is 100. [Stable], [Converts], [AgreesWith] and [Holds] get twice as many. Each field
// gets its own values in any case.
func Tries(count int) Option {
	return Option{func(s *search) error {
		if s.tries = count; count < 0 {
			return fmt.Errorf("the number of tries is %d, and must not be negative", count)
		}
		return nil
	}}
}
