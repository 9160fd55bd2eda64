package chain

import (
	"context"
	"errors"
	"fmt"
	"time"

	autoscalingv1 "k8s.io/api/autoscaling/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/apiserver/pkg/endpoints/request"
	"k8s.io/apiserver/pkg/warning"

	"github.com/admitsim/admitsim/internal/apiserver/api"
	"github.com/admitsim/admitsim/internal/apiserver/inprocess"
	"github.com/admitsim/admitsim/internal/trace"
)

// Func is a user's mutator or validator. Run gets copies of the objects in the
// version of the request; either may be nil.
type Func struct {
	Name    string
	Mutates bool
	Run     func(ctx context.Context, a admission.Attributes, obj, old *unstructured.Unstructured) (warnings []string, denial error)
}

// funcDeadline counts from the start of a request. A second later upstream gives up on
// the write with a 504, which would pass for a denial.
const funcDeadline = 33 * time.Second

// mutateWith runs the mutators, each once, as a webhook that is never reinvoked.
func mutateWith(ctx context.Context, funcs []Func, a admission.Attributes, o admission.ObjectInterfaces) error {
	writes := a.GetOperation() == admission.Create || a.GetOperation() == admission.Update
	if !writes || a.GetReinvocationContext().IsReinvoke() {
		return nil
	}
	for _, f := range funcs {
		if !f.Mutates {
			continue
		}
		before := snapshot(a.GetObject())
		var after runtime.Object
		obj, err := f.call(ctx, a, o)
		if err == nil {
			if after, err = replace(a, o, obj); err != nil {
				return trace.From(ctx).Abandon(fmt.Errorf("the mutator %s left an object that cannot be read: %w", f.Name, err))
			}
		}
		if record(ctx, trace.Step{Stage: trace.Mutate, Source: f.Name}, before, after, err); err != nil {
			return err
		}
		if !equality.Semantic.DeepEqual(before, a.GetObject()) {
			a.GetReinvocationContext().SetShouldReinvoke()
		}
	}
	return nil
}

// validateWith runs all the validators, and returns the first denial.
func validateWith(ctx context.Context, funcs []Func, a admission.Attributes, o admission.ObjectInterfaces) error {
	var first error
	for _, f := range funcs {
		if f.Mutates {
			continue
		}
		_, err := f.call(ctx, a, o)
		if record(ctx, trace.Step{Stage: trace.Validate, Source: f.Name}, nil, nil, err); first == nil {
			first = err
		}
		if trace.From(ctx).Err() != nil || ctx.Err() != nil {
			break
		}
	}
	return first
}

// call returns the object as the function left it.
func (f Func) call(ctx context.Context, a admission.Attributes, o admission.ObjectInterfaces) (*unstructured.Unstructured, error) {
	versioned, err := admission.NewVersionedAttributes(a, a.GetKind(), o)
	if err != nil {
		return nil, err
	}
	obj, old := copyOf(versioned.VersionedObject.Object()), copyOf(versioned.VersionedOldObject.Object())

	began, _ := request.ReceivedTimestampFrom(ctx)
	limited, cancel := context.WithDeadline(ctx, began.Add(funcDeadline))
	defer cancel()
	var (
		warnings []string
		denial   error
	)
	err = inprocess.Isolate(limited, func() { warnings, denial = f.Run(limited, a, obj, old) })
	switch crash, crashed := errors.AsType[*inprocess.Crash](err); {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case crashed:
		return nil, trace.From(ctx).Abandon(fmt.Errorf("the function %s panicked: %v\n%s", f.Name, crash.Value, crash.Stack))
	case err != nil:
		return nil, trace.From(ctx).Abandon(fmt.Errorf("the function %s had not returned %v after the request began", f.Name, funcDeadline))
	}
	for _, text := range warnings {
		warning.AddWarning(ctx, "", text)
	}
	if status, ok := errors.AsType[*apierrors.StatusError](denial); ok {
		return nil, status
	} else if denial != nil {
		return nil, admission.NewForbidden(a, fmt.Errorf("%s denied the request: %w", f.Name, denial))
	}
	return obj, nil
}

func copyOf(obj runtime.Object) *unstructured.Unstructured {
	if obj == nil {
		return nil
	}
	return &unstructured.Unstructured{Object: api.JSON(obj)}
}

// replace makes obj the request's object, and defaults it as after a webhook. It
// returns the object as it was before that.
func replace(a admission.Attributes, o admission.ObjectInterfaces, obj *unstructured.Unstructured) (runtime.Object, error) {
	data, err := json.Marshal(obj.Object)
	if err != nil {
		return nil, err
	}
	external, err := o.GetObjectCreater().New(a.GetKind())
	if _, generic := external.(*unstructured.Unstructured); generic && a.GetSubresource() == "scale" {
		external = &autoscalingv1.Scale{} // a CRD's creater knows no Go type
	}
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(data, external); err != nil {
		return nil, err
	}
	mutated := external.DeepCopyObject()
	o.GetObjectDefaulter().Default(external)
	return mutated, o.GetObjectConvertor().Convert(external, a.GetObject(), nil)
}
