package generate

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/admitsim/admitsim/internal/replay"
)

// Tester sends the requests of an [Admission] scenario. Its policies and webhooks have a
// condition on that, so that they leave the server's own writes alone.
var Tester = replay.User{Name: "tester", Groups: []string{"system:masters"}}

// kindsPerScenario is few enough that a rule for one of them matches often.
const kindsPerScenario = 9

// Admission is a scenario in which objects of several kinds meet policies and webhooks
// with generated match rules. Each of those leaves a mark of its own when it runs: a
// warning, a denial, a label or a review.
type Admission struct {
	dice
	tag     string
	kinds   []*Kind
	writers []*writer
	current *writer
	setup   []json.RawMessage
}

// NewAdmission returns the scenario with the given number among those of a seed.
// [AdmissionRound] numbers in a row reach every kind.
func NewAdmission(seed, number uint64, tag string, kinds []*Kind) *Admission {
	s := &Admission{dice: dice{rand.New(rand.NewPCG(seed, number))}, tag: tag}
	round := uint64(AdmissionRound(kinds))
	order := rand.New(rand.NewPCG(seed, number/round)).Perm(len(kinds))
	for i := number % round; i < uint64(len(kinds)); i += round {
		s.kinds = append(s.kinds, kinds[order[i]])
	}
	s.kinds = append(s.kinds, gadgets()...)
	s.setup = []json.RawMessage{GadgetDefinition}
	namespaces := []string{tag, tag + "-b"}
	for i, name := range namespaces {
		s.setup = append(s.setup, namespace(name, map[string]any{"team": []string{"a", "b"}[i]}))
	}
	for i, k := range s.kinds {
		w := &writer{dice: s.dice, Kind: k, tag: fmt.Sprint(tag, "-", i), namespace: pick(s.dice, namespaces), tame: true}
		if k.Kind == "LimitRange" || k.Kind == "ResourceQuota" { // a real server is late to learn of these
			w.namespace = w.tag
			s.setup = append(s.setup, namespace(w.namespace, nil))
		}
		s.writers = append(s.writers, w)
	}
	for _, k := range slices.Clone(s.kinds) {
		s.kinds = append(s.kinds, k.siblings(kinds)...)
	}
	s.configure()
	return s
}

// AdmissionRound returns how many scenarios it takes to reach every kind.
func AdmissionRound(kinds []*Kind) int { return (len(kinds) + kindsPerScenario - 1) / kindsPerScenario }

// scripts are the webhooks of every scenario.
var scripts = parse[map[string]replay.Webhook](`{
	"mutate-look": {}, "mutate-look-again": {},
	"mutate-annotate": {"patch": [{"op": "add", "path": "/metadata/annotations", "value": {"hook": "ran"}}]},
	"validate-look": {},
	"validate-warn": {"response": {"warnings": ["a webhook warns"]}},
	"validate-deny": {"response": {"allowed": false, "status": {"code": 403, "message": "a webhook denies"}}}}`)

// sawRequest is a message that tells what a policy was given.
const sawRequest = `request.operation + ' ' + request.resource.group + '/' + request.resource.version + '/' + request.resource.resource + '/' +
request.?subResource.orValue('') + ' ' + request.kind.kind + ' sent as ' + request.requestKind.version + ' ' + request.?name.orValue('') +
(object == null ? ' no object' : '') + (oldObject == null ? ' no old' : '') + (namespaceObject == null ? ' no namespace' : '')`

var mutations = []string{
	`{"patchType": "ApplyConfiguration", "applyConfiguration": {"expression": "Object{metadata: Object.metadata{labels: {'applied': request.kind.version}}}"}}`,
	`{"patchType": "JSONPatch", "jsonPatch": {"expression":
		"has(object.metadata) ? [JSONPatch{op: 'add', path: '/metadata/annotations', value: {'patched': request.kind.version}}] : []"}}`,
}

// configure makes the policies and webhooks. The two mutating policies write different
// fields, since a real server runs them in no fixed order.
func (s *Admission) configure() {
	for i, action := range []string{"Warn", "Warn", "Warn", "Deny"} {
		s.policy("Validating", fmt.Sprint(s.tag, "-check-", i),
			map[string]any{"validations": []any{map[string]any{"expression": "false", "messageExpression": sawRequest}}},
			map[string]any{"validationActions": []string{action}})
	}
	for i, mutation := range mutations {
		s.policy("Mutating", fmt.Sprint(s.tag, "-change-", i),
			map[string]any{"mutations": []any{parse[any](mutation)}, "reinvocationPolicy": pick(s.dice, []string{"Never", "IfNeeded"})}, map[string]any{})
	}
	s.webhooks("Mutating", "mutate-look", "mutate-annotate", "mutate-look-again")
	s.webhooks("Validating", "validate-look", "validate-warn", "validate-deny")
}

func (s *Admission) policy(sort, name string, spec, binding map[string]any) {
	operations := []string{"CREATE", "UPDATE", "DELETE"}
	if sort == "Mutating" {
		operations = operations[:2]
	}
	spec["matchConstraints"], spec["matchConditions"] = s.matchResources(operations, true), s.conditions()
	spec["failurePolicy"] = pick(s.dice, []string{"Fail", "Ignore"})
	if binding["policyName"] = name; s.percent(40) {
		binding["matchResources"] = s.matchResources(operations, s.percent(40))
	}
	s.setup = append(s.setup, configuration(sort+"AdmissionPolicy", name, "spec", spec), configuration(sort+"AdmissionPolicyBinding", name, "spec", binding))
}

func (s *Admission) webhooks(sort string, names ...string) {
	var webhooks []any
	operations := []string{"CREATE", "UPDATE", "DELETE"}
	turn := s.IntN(len(operations))
	for i, name := range names {
		w, conditions := s.selectors(), s.conditions()
		if sort == "Validating" { // they are called at once, and reached in no fixed order, so each gets one operation
			expression := fmt.Sprintf("request.operation == '%s'", operations[(turn+i)%len(operations)])
			conditions = append(conditions, map[string]any{"name": "turn", "expression": expression})
		}
		w["name"], w["clientConfig"] = name+".example.com", map[string]any{"url": "$WEBHOOKS/" + name, "caBundle": "$CA_BUNDLE"}
		w["rules"], w["matchConditions"] = s.rules(operations, false), conditions
		w["admissionReviewVersions"], w["timeoutSeconds"] = []string{pick(s.dice, []string{"v1", "v1", "v1beta1"})}, 30
		w["sideEffects"], w["failurePolicy"] = pick(s.dice, []string{"None", "NoneOnDryRun"}), pick(s.dice, []string{"Fail", "Ignore"})
		if sort == "Mutating" {
			w["reinvocationPolicy"] = pick(s.dice, []string{"Never", "IfNeeded"})
		}
		webhooks = append(webhooks, w)
	}
	s.setup = append(s.setup, configuration(sort+"WebhookConfiguration", s.tag, "webhooks", webhooks))
}

func configuration(kind, name, key string, value any) json.RawMessage {
	return encode(map[string]any{"apiVersion": "admissionregistration.k8s.io/v1", "kind": kind, "metadata": map[string]any{"name": name}, key: value})
}

func (s *Admission) matchResources(operations []string, withRules bool) map[string]any {
	match := s.selectors()
	if withRules {
		match["resourceRules"] = s.rules(operations, true)
	}
	if s.percent(25) {
		match["excludeResourceRules"] = s.rules(operations, true)[:1]
	}
	return match
}

var labelSelectors = parse[[]any](`[{"matchLabels": {"team": "a"}}, {"matchExpressions": [{"key": "team", "operator": "NotIn", "values": ["b"]}]},
	{"matchExpressions": [{"key": "team", "operator": "Exists"}]}, {"matchExpressions": [{"key": "team", "operator": "DoesNotExist"}]}]`)

func (s *Admission) selectors() map[string]any {
	match := map[string]any{"matchPolicy": pick(s.dice, []string{"Equivalent", "Equivalent", "Exact"})}
	for _, key := range []string{"namespaceSelector", "objectSelector"} {
		if s.percent(25) {
			match[key] = pick(s.dice, labelSelectors)
		}
	}
	return match
}

func (s *Admission) rules(operations []string, withNames bool) []any {
	var rules []any
	for range 1 + s.IntN(3) {
		k := pick(s.dice, s.kinds)
		group, version := k.Group, pick(s.dice, []string{k.Version, k.Version, "*"})
		below := pick(s.dice, append([]string{"status"}, k.subresources...))
		resources := pick(s.dice, [][]string{{k.resource}, {k.resource}, {k.resource + "/*"}, {k.resource, k.resource + "/" + below}, {"*"}, {"*/*"}, {"*/" + below}})
		if resources[0][0] == '*' && s.percent(60) {
			group, version = "*", pick(s.dice, []string{"*", "*", "v1"})
		}
		rule := map[string]any{
			"apiGroups": []string{group}, "apiVersions": []string{version}, "resources": resources,
			"operations": pick(s.dice, [][]string{{"*"}, operations, operations, {pick(s.dice, operations)}}),
			"scope":      pick(s.dice, []string{"*", "*", "*", "*", "Cluster", "Namespaced"}),
		}
		if withNames && s.percent(8) {
			rule["resourceNames"] = []any{child(pick(s.dice, s.writers).stub(0), "metadata", "name"), "other"}
			if rule["resourceNames"].([]any)[0] == nil {
				delete(rule, "resourceNames")
			}
		}
		rules = append(rules, rule)
	}
	return rules
}

func (s *Admission) conditions() []any {
	conditions := []any{map[string]any{"name": "tester", "expression": fmt.Sprintf("request.userInfo.username == '%s'", Tester.Name)}}
	if s.percent(25) {
		conditions = append(conditions, map[string]any{"name": "more", "expression": pick(s.dice, []string{
			"!request.dryRun", "oldObject == null", "request.kind == request.requestKind",
			"object.metadata.labels.team == 'a'", // an error where there is no such label
		})})
	}
	return conditions
}

// Start implements [Scenario].
func (s *Admission) Start() replay.Case { return replay.Case{Setup: s.setup, Webhooks: scripts} }

// Length implements [Scenario].
func (s *Admission) Length() int { return 25 * len(s.writers) }

// Next implements [Scenario].
func (s *Admission) Next() replay.Step {
	if s.current == nil || s.percent(20) {
		s.current = pick(s.dice, s.writers)
	}
	step := s.current.next()
	step.As = &Tester
	return step
}

// Observe implements [Scenario].
func (s *Admission) Observe(answer replay.Answer) { s.current.observe(answer) }
