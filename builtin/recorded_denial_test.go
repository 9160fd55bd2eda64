package builtin_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/admitsim/admitsim/internal/replay"
	"github.com/admitsim/admitsim/pipeline"
)

// A reason is what a violation must say. It is worked out from the real server's words
// and the case's own objects, never from a trace.
type reason struct {
	stage          pipeline.Stage
	source         string
	field, message string
	// rules are the places that the server's words could be about. If there are none, any will do.
	rules []pipeline.Position
}

// checkDenial compares the violations with the reasons in the recorded answer. There may
// be more, since a Result also has those that the server leaves unsaid.
func (s sentStep) checkDenial(recorded replay.Answer, violations []pipeline.Violation) error {
	switch {
	case recorded.Admitted() && len(violations) > 0:
		return fmt.Errorf("an admitted request has the violations %v", violations)
	case !recorded.Admitted() && s.result != nil && len(violations) == 0:
		return errors.New("the denial has no violation")
	case recorded.Admitted() || s.result == nil:
		return nil
	case isText(recorded): // nothing serves the path
		return s.checkViolation(violations[0], reason{stage: pipeline.StageDecode})
	}
	reasons, err := s.reasons(recorded)
	errs := []error{err}
	for _, want := range reasons {
		i := slices.IndexFunc(violations, func(v pipeline.Violation) bool { return s.isFor(v, want) })
		if i < 0 {
			errs = append(errs, fmt.Errorf("no violation says %s: %s, among %q", want.field, want.message, violations))
			continue
		}
		errs = append(errs, s.checkViolation(violations[i], want))
	}
	return errors.Join(errs...)
}

// isFor allows a violation to name a field where the server names none, and to leave out
// the start of the server's message, which is about the request.
func (s sentStep) isFor(v pipeline.Violation, want reason) bool {
	masked, _ := replay.Normalise(fmt.Appendf(nil, "%q", v.Message))
	message, _ := masked.(string)
	sameField := want.field == "" || strings.TrimPrefix(v.Field, ".") == strings.TrimPrefix(want.field, ".")
	return sameField && message != "" && (want.message == "" || strings.HasSuffix(want.message, message) || s.object.kind() == "Secret")
}

func (s sentStep) checkViolation(v pipeline.Violation, want reason) error {
	var errs []error
	if v.Stage != want.stage || v.Source != want.source {
		errs = append(errs, fmt.Errorf("%.200q is from the stage %s and the source %q, not %s and %q", v, want.stage, want.source, v.Stage, v.Source))
	}
	if len(want.rules) > 0 && !slices.Contains(want.rules, v.Rule) {
		errs = append(errs, fmt.Errorf("%.200q has its rule at one of %v, not at %v", v, want.rules, v.Rule))
	}
	if s.direct && s.body != nil {
		// The server checks the schema of a CRD's versions under the name that it had in v1beta1.
		field := strings.Replace(v.Field, "spec.validation.", "spec.versions[0].schema.", 1)
		if value, _ := s.body.nearest(field); v.Value != s.body.position(value) {
			errs = append(errs, fmt.Errorf("%.200q has its value at %v, not at %v", v, s.body.position(value), v.Value))
		}
	}
	return errors.Join(errs...)
}

var (
	// quotedFields are those that a message names, where the server gives no cause.
	quotedFields = regexp.MustCompile(`unknown field "([^"\[][^"]*)"|\): \.(\S+): (?:field not declared|expected )`)
	skippedRules = "Invalid value: null: some validation rules were not checked"
)

// reasons returns one reason for each cause in the server's answer, or else for its message.
func (s sentStep) reasons(recorded replay.Answer) ([]reason, error) {
	var status metav1.Status
	data, err := json.Marshal(recorded.Body)
	if err := errors.Join(err, json.Unmarshal(data, &status)); err != nil {
		return nil, err
	}
	var reasons []reason
	for _, match := range quotedFields.FindAllStringSubmatch(status.Message, -1) {
		if !byPolicy.MatchString(status.Message) {
			reasons = append(reasons, reason{field: match[1] + match[2]})
		}
	}
	if status.Details != nil && len(reasons) == 0 {
		for _, cause := range status.Details.Causes {
			// A patch that cannot be decoded has the cause "patch", which is no field of the object.
			if cause.Field != "" && cause.Field != "patch" && !strings.HasPrefix(cause.Message, skippedRules) {
				reasons = append(reasons, reason{field: strings.TrimPrefix(cause.Field, "<nil>"), message: cause.Message})
			}
		}
	}
	if len(reasons) == 0 {
		reasons = []reason{{message: status.Message}}
	}
	for i := range reasons {
		if !s.attribute(&reasons[i], status, recorded.Reviews) {
			return nil, fmt.Errorf("add a row to %s for the answer %q", wordingFile, status.Message)
		}
	}
	return reasons, nil
}

// attribute fills in who gave a reason, and reports whether the server's words tell.
func (s sentStep) attribute(r *reason, status metav1.Status, reviews []any) bool {
	if named := byWebhook.FindStringSubmatch(status.Message); named != nil {
		return s.attributeToWebhook(r, func(webhook place) bool { return webhook.text("name") == named[1] })
	}
	if named := byPolicy.FindStringSubmatch(status.Message); named != nil {
		return s.attributeToPolicy(r, named[1] != "", named[2], named[3])
	}
	for _, row := range wording().Refusers {
		if !row.Says.MatchString(status.Message) || !row.fits(s) {
			continue
		}
		switch r.stage, r.source = row.Stage, row.Source; r.source {
		case "the CRD":
			r.source = s.definition().objectName()
		case "the last webhook called":
			return len(reviews) > 0 && s.attributeToWebhook(r, func(webhook place) bool {
				return path.Base(webhook.text("clientConfig.url")) == child(reviews[len(reviews)-1], "webhook") && s.selectedBy(webhook)
			})
		case "the webhook with that condition":
			return s.attributeToWebhook(r, func(webhook place) bool {
				return webhook.text("failurePolicy") != "Ignore" && len(quoted(webhook.find("matchConditions").children(), status.Message, "expression")) > 0
			})
		}
		return true
	}
	if status.Code != http.StatusUnprocessableEntity || !strings.Contains(status.Message, " is invalid: ") {
		return false
	}
	if definition := s.definition(); definition != nil {
		s.attributeToSchema(r, definition)
	} else {
		r.stage, r.source = pipeline.StageOpenAPI, "built-in validation"
	}
	return true
}

func (s sentStep) attributeToWebhook(r *reason, isIt func(webhook place) bool) bool {
	for _, f := range s.configuration {
		for _, webhook := range f.find("webhooks").children() {
			if isIt(webhook) {
				r.stage, r.source, r.rules = pipeline.StageValidate, webhook.text("name"), f.positions(webhook)
				if f.kind() == "MutatingWebhookConfiguration" {
					r.stage = pipeline.StageMutate
				}
				return true
			}
		}
	}
	return false
}

// selectedBy tells apart the webhooks that share a URL.
func (s sentStep) selectedBy(webhook place) bool {
	return !slices.ContainsFunc(webhook.find("objectSelector.matchLabels").children(), func(label place) bool {
		return s.object.text("metadata.labels."+label.key.Value) != label.value.Value
	})
}

// attributeToPolicy narrows the rule to the expression or message that the server quotes, if it quotes one.
func (s sentStep) attributeToPolicy(r *reason, validating bool, name, binding string) bool {
	r.stage, r.source = pipeline.StageMutate, name
	kind := "MutatingAdmissionPolicy"
	if validating {
		r.stage, kind = pipeline.StageValidate, "ValidatingAdmissionPolicy"
	}
	f, parts := s.configured(kind, name), []string{"spec.validations", "spec.mutations", "spec.matchConditions", "spec.auditAnnotations"}
	if strings.Contains(r.message, "failed to configure binding") {
		f, parts = s.configured(kind+"Binding", binding), []string{"spec.paramRef"}
	} else if strings.Contains(r.message, "failed to configure policy") {
		parts = []string{"spec.paramKind"}
	} else if strings.Contains(r.message, "denied request: converting (") {
		parts = []string{"spec.matchConstraints"}
	}
	if f == nil {
		return false
	}
	var all, named []place
	for _, part := range parts {
		written := f.find(part)
		if written == nil {
			continue
		}
		all = append(all, *written)
		if rules := quoted(written.children(), r.message, "expression"); len(rules) > 0 && part == "spec.matchConditions" {
			named = append(named, *written) // they are evaluated as one
		} else {
			named = append(named, rules...)
		}
	}
	if r.rules = f.positions(named...); len(named) == 0 {
		r.rules = f.positions(all...)
	}
	return true
}

// attributeToSchema tells a keyword from a rule by the wording, and finds either in the CRD.
func (s sentStep) attributeToSchema(r *reason, definition *file) {
	r.stage, r.source = pipeline.StageOpenAPI, definition.objectName()
	var along []place
	for _, version := range definition.find("spec.versions").children() {
		if root := version.find("schema.openAPIV3Schema"); root != nil && version.text("name") == path.Base(s.object.text("apiVersion")) {
			along = root.schemasAlong(r.field)
		}
	}
	if i := slices.IndexFunc(wording().Keywords, func(row keywordWording) bool { return row.Says.MatchString(r.message) }); i >= 0 {
		row := wording().Keywords[i]
		if row.OnHolder && len(along) > 0 {
			along = along[:len(along)-1]
		}
		if len(along) > 0 && row.Keyword != "" {
			if keyword := along[len(along)-1].find(row.Keyword); keyword != nil {
				r.rules = definition.positions(*keyword)
			}
		}
		return
	}
	if serverOwnFields.MatchString(r.field) && !strings.Contains(r.message, ": rule compile error: ") {
		return
	}
	var rules []place
	for _, schema := range along {
		rules = append(rules, schema.find("x-kubernetes-validations").children()...)
	}
	if named := quoted(rules, r.message, "rule"); len(named) > 0 {
		rules = named
	}
	r.stage, r.rules = pipeline.StageCEL, definition.positions(rules...)
}

// quoted returns those rules whose expression or message is in the text.
func quoted(rules []place, text, expression string) []place {
	return slices.DeleteFunc(slices.Clone(rules), func(rule place) bool {
		return !slices.ContainsFunc([]string{rule.text(expression), rule.text("message")}, func(own string) bool {
			return own != "" && (strings.HasSuffix(text, ": "+strings.TrimSpace(own)) || strings.Contains(text, "'"+own+"'"))
		})
	})
}

func (s sentStep) configured(kind, name string) *file {
	for _, f := range s.configuration {
		if f.kind() == kind && f.objectName() == name {
			return f
		}
	}
	return nil
}

// definition returns the CRD of the step's object, or nil.
func (s sentStep) definition() *file {
	for _, f := range s.configuration {
		if f.text("spec.group") == path.Dir(s.object.text("apiVersion")) && f.text("spec.names.kind") == s.object.kind() {
			return f
		}
	}
	return nil
}

// TestAWrongViolationIsCaught spoils each part of every violation in one case.
func TestAWrongViolationIsCaught(t *testing.T) {
	c, err := replay.Load("../testdata/cases/crd/contract.yaml")
	require.NoError(t, err)
	recorded, err := c.Recorded()
	require.NoError(t, err)
	steps, _ := admitCase(t, c)

	for _, step := range []int{3, 6} { // a keyword and a rule
		sent, answer := steps[step-1], recorded[step-1]
		require.NoError(t, sent.checkDenial(answer, sent.violations()))
		assert.ErrorContains(t, sent.checkDenial(answer, nil), "has no violation")
		for want, spoil := range map[string]func(*pipeline.Violation){
			"not validate":     func(v *pipeline.Violation) { v.Stage = pipeline.StageValidate },
			`and "other"`:      func(v *pipeline.Violation) { v.Source = "other" },
			"no violation":     func(v *pipeline.Violation) { v.Field = "status" },
			"has its rule at":  func(v *pipeline.Violation) { v.Rule.Line += 2 },
			"has its value at": func(v *pipeline.Violation) { v.Value.Column++ },
		} {
			violations := sent.violations()
			spoil(&violations[0])
			assert.ErrorContains(t, sent.checkDenial(answer, violations), want)
		}
	}
}
