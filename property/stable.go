package property

import (
	"fmt"

	"github.com/admitsim/admitsim/internal/trace/explain"
	"github.com/admitsim/admitsim/pipeline"
)

type stable struct{}

func (stable) name() string { return "Stable" }

func (stable) check(s *search, x *exchange) []fault {
	if x.saved == nil {
		return nil
	}
	return s.instabilities(s.send(s.subject, x.saved, x.saved, x.subresource))
}

// instabilities judges an update that sends the stored object as it is.
func (s *search) instabilities(x *exchange) (faults []fault) {
	for _, v := range x.violations() {
		f := s.faultOfRule("unstable", v, x)
		f.problem, f.row = "the saved object is denied when it is sent again: "+v.String(), row{x.source, wantAllowed}
		if v.SetBy != "" {
			f.fix = v.SetBy + " changes the value on an update; have it leave alone what is stored"
		}
		faults = append(faults, f)
	}
	if x.saved == nil {
		return faults
	}
	for _, c := range s.exactly().changes(x.old, x.saved) {
		f := fault{
			path: c.path, cause: "unstable", row: row{x.source, wantAsIn(x.old, c.path)},
			problem: fmt.Sprintf("when the saved object is sent again, %s", c),
		}
		for _, step := range explain.Of(x.result).Steps() {
			for _, made := range step.Changes {
				if pipeline.Stage(step.Stage) == pipeline.StageMutate && overlaps(made.Path, c.path) {
					f.fix = step.Source + " makes the change; have it leave alone an object that it has already changed"
				}
			}
		}
		faults = append(faults, f)
	}
	return faults
}
