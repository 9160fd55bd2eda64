package property

import (
	"fmt"
	"reflect"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/pipeline"
)

type agrees struct{ other *subject }

func (agrees) name() string { return "AgreesWith" }

func (p agrees) check(s *search, x *exchange) (faults []fault) {
	y := s.send(p.other, x.old, x.sent, x.subresource)
	x.objections = append(x.objections, y.violations()...)
	request := "create"
	if x.old != nil {
		request = "update"
	}
	switch {
	case y.result == nil:
	case x.isDenied() && !y.isDenied():
		for _, v := range x.violations() {
			f := s.faultOfRule("only this denies", v, x)
			f.problem = fmt.Sprintf("the other pipeline admits the %s, and this one denies it: %s", request, v)
			f.row = row{x.source, wantAllowed}
			faults = append(faults, f)
		}
	case y.isDenied() && !x.isDenied():
		for _, v := range y.violations() {
			f := s.faultOfRule("only the other denies", v, x)
			f.problem = fmt.Sprintf("this pipeline admits the %s, and the other one denies it: %s", request, v)
			f.row = row{x.source, wantInvalid}
			faults = append(faults, f)
		}
	case x.saved != nil:
		for _, c := range s.exactly().changes(x.saved, y.saved) {
			if !s.isOnlyRewritten(c, x.sent) {
				problem := fmt.Sprintf("both pipelines admit the %s, but this one saves %s as %s and the other as %s", request, c.path, show(c.before), show(c.after))
				faults = append(faults, fault{path: c.path, cause: "saved otherwise", problem: problem, row: row{x.source, wantAsIn(y.saved, c.path)}})
			}
		}
	}
	return faults
}

// isOnlyRewritten reports whether one side saves a value as it was sent, and the other as a webhook's
// Go type writes the same thing.
func (s *search) isOnlyRewritten(c change, sent object) bool {
	value := valueAt(sent, c.path)
	if !reflect.DeepEqual(value, c.before) {
		c.before, c.after = c.after, c.before
	}
	return reflect.DeepEqual(value, c.before) && len(s.asRead().at(c.path, c.before, c.after)) == 0
}

// faultOfRule blames what refused a request. A rule on an object, or a webhook, may name no single value.
func (s *search) faultOfRule(cause string, v pipeline.Violation, x *exchange) fault {
	isSchemas := v.Stage == pipeline.StageCEL || v.Stage == pipeline.StageOpenAPI
	f := fault{cause: fmt.Sprint(cause, " by ", v.Source, v.Rule), rule: v.Rule, isOneBug: isSchemas && v.Rule.Line > 0}
	path, isSet := fieldref.Resolve(v.Field, x.sent)
	if !isSet {
		path, _ = fieldref.Parse(v.Field)
	}
	if n, rest := s.declared(path); len(path) > 0 && len(rest) == 0 && (len(n.Fields) == 0 && n.Item == nil || !isSet) {
		f.path = path
	} else if isSchemas {
		f.cause += s.field(path)
	} else {
		f.message = v.Message
	}
	return f
}
