package property

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/admitsim/admitsim/pipeline"
)

// ignoredFailures finds a webhook or a policy that fails each time, under the failurePolicy Ignore.
// Every object is then admitted untouched, and the properties hold though its code never answered.
type ignoredFailures struct {
	// always has the last failure of those that have only failed, and worked the others.
	always map[string]string
	worked map[string]bool
	// sawCreate and sawUpdate spare the work of a trace once all that runs is known to work.
	sawCreate, sawUpdate bool
}

// note is given each admitted request.
func (f *ignoredFailures) note(x *exchange) {
	saw := &f.sawCreate
	if x.old != nil {
		saw = &f.sawUpdate
	}
	if *saw && len(f.always) == 0 {
		return
	}
	if *saw = true; f.always == nil {
		f.always, f.worked = map[string]string{}, map[string]bool{}
	}
	for _, step := range x.result.Trace() {
		switch {
		case step.Reason == pipeline.ReasonFailureIgnored && !f.worked[step.Source]:
			f.always[step.Source] = step.Detail
		case step.Outcome == pipeline.Passed || step.Outcome == pipeline.Changed:
			f.worked[step.Source] = true
			delete(f.always, step.Source)
		}
	}
}

func (f *ignoredFailures) err() error {
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(f.always)) {
		errs = append(errs, fmt.Errorf("%s failed for every admitted object, so the check says nothing of it: %s", name, f.always[name]))
	}
	return errors.Join(errs...)
}
