package pipeline_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	admissionv1 "k8s.io/api/admission/v1"

	"github.com/admitsim/admitsim/pipeline"
)

const inProd = "{matchLabels: {env: prod}}"

var createInShop = pipeline.Create(app("{name: web}").InNamespace("shop"))

func shop(labels string) pipeline.Source {
	return pipeline.YAML("{apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: " + labels + "}}")
}

// An admitter is a policy or a webhook, for the namespaces that a selector chooses.
type admitter func(name, selector string) []pipeline.Option

func validatingPolicy(action, spec string) admitter {
	return func(name, selector string) []pipeline.Option {
		return []pipeline.Option{
			policy("Validating", name, spec),
			binding("Validating", name, "validationActions: ["+action+"], matchResources: {namespaceSelector: "+selector+"}"),
		}
	}
}

func checking(expression string) admitter {
	return validatingPolicy("Deny", fmt.Sprintf("validations: [{expression: %q}]", expression))
}

func settingReplicas(value string) admitter {
	return func(name, selector string) []pipeline.Option {
		return []pipeline.Option{
			policy("Mutating", name, `reinvocationPolicy: Never
  mutations: [{patchType: JSONPatch, jsonPatch: {expression: "[JSONPatch{op: 'add', path: '/spec/replicas', value: `+value+`}]"}}]`),
			binding("Mutating", name, "matchResources: {namespaceSelector: "+selector+"}"),
		}
	}
}

func webhook(kind string, route func(name string) pipeline.Option) admitter {
	return func(name, selector string) []pipeline.Option {
		return []pipeline.Option{hook(kind, name, "namespaceSelector: "+selector), route(name + ".example.com")}
	}
}

func responding(kind string, response admissionv1.AdmissionResponse) admitter {
	return webhook(kind, func(name string) pipeline.Option { return pipeline.WithWebhook(name, answering(response)) })
}

func patchingReplicas(value string) admitter {
	return webhook("Mutating", func(name string) pipeline.Option {
		return pipeline.WithWebhook(name, patching(`[{"op": "add", "path": "/spec/replicas", "value": `+value+`}]`))
	})
}

func unserved(string) pipeline.Option { return pipeline.Option{} }

var chatty = admissionv1.AdmissionResponse{Allowed: true, Warnings: []string{"seen"}, AuditAnnotations: map[string]string{"seen": "yes"}}

func TestWhenANamespaceThatNobodyGaveMatters(t *testing.T) {
	const (
		optedOut = "{matchExpressions: [{key: exempt, operator: DoesNotExist}]}"
		labelled = "'env' in namespaceObject.metadata.labels"
	)
	refusing, skipped := checking("false"), func(name string) pipeline.Option { return pipeline.SkipWebhooks(name) }
	for name, c := range map[string]struct {
		opts []pipeline.Option
		// want is a part of the error, or else the verdict.
		want string
	}{
		"a policy would refuse":   {refusing("p", inProd), "the policy p refuses the request if that namespace matches env=prod"},
		"a label would exempt":    {refusing("p", optedOut), "the policy p refuses the request if that namespace matches !exempt"},
		"a policy would pass":     {checking("true")("p", inProd), "allowed"},
		"a policy would warn":     {validatingPolicy("Warn", refuses)("p", inProd), "allowed"},
		"the name selects":        {refusing("p", "{matchLabels: {kubernetes.io/metadata.name: shop}}"), "denied"},
		"the name leaves it out":  {refusing("p", "{matchLabels: {kubernetes.io/metadata.name: other, env: prod}}"), "allowed"},
		"no labels could match":   {refusing("p", "{matchLabels: {env: a}, matchExpressions: [{key: env, operator: NotIn, values: [a]}]}"), "allowed"},
		"another policy refuses":  {append(refusing("p", optedOut), refusing("q", "{}")...), "denied"},
		"a later webhook refuses": {append(refusing("p", inProd), responding("Validating", admissionv1.AdmissionResponse{})("w", "{}")...), "denied"},

		"a policy reads the labels":   {checking("!("+labelled+")")("p", "{}"), "the policy p reads namespaceObject"},
		"a policy denies by them":     {checking(labelled)("p", "{}"), "the policy p reads namespaceObject"},
		"a policy reads the name":     {checking("namespaceObject != null && namespaceObject.metadata.name == 'shop'")("p", "{}"), "allowed"},
		"a branch would read them":    {checking("object.spec.replicas < 5 || "+labelled)("p", "{}"), "allowed"},
		"a mutation reads them":       {settingReplicas("size(namespaceObject.metadata.labels)")("p", "{}"), "the policy p reads namespaceObject"},
		"a policy would mutate":       {settingReplicas("4")("p", inProd), "the policy p changes the object"},
		"a mutation changes nothing":  {settingReplicas("3")("p", inProd), "allowed"},
		"a mutation would let it in":  {append(settingReplicas("4")("p", inProd), checking("object.spec.replicas == 4")("q", "{}")...), "the policy p changes"},
		"a webhook would refuse":      {responding("Validating", admissionv1.AdmissionResponse{})("w", inProd), "the webhook w.example.com refuses the request"},
		"a webhook would mutate":      {patchingReplicas("4")("w", inProd), "the webhook w.example.com changes the object"},
		"a label would stop a patch":  {patchingReplicas("4")("w", optedOut), "the webhook w.example.com changes the object"},
		"a patch changes nothing":     {patchingReplicas("3")("w", inProd), "allowed"},
		"nobody serves the webhook":   {webhook("Validating", unserved)("w", inProd), "with nobody to serve it"},
		"nobody serves the mutator":   {webhook("Mutating", unserved)("w", inProd), "with nobody to serve it"},
		"the webhook is skipped":      {webhook("Mutating", skipped)("w", inProd), "allowed"},
		"denied before it is reached": {append(webhook("Validating", unserved)("w", inProd), refusing("p", "{}")...), "denied"},
		"a variable reads them": {
			validatingPolicy("Deny", `variables: [{name: v, expression: "`+labelled+`"}]`+"\n  validations: [{expression: '!variables.v'}]")("p", "{}"),
			"the policy p reads namespaceObject",
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := withApps(t, c.opts...)
			result, err := p.Admit(t.Context(), createInShop)
			if c.want == "allowed" || c.want == "denied" {
				require.NoError(t, err)
				assert.Equal(t, c.want == "allowed", result.Allowed())
				assert.Empty(t, result.Warnings())
				assert.Empty(t, result.Caveats())
				return
			}
			assert.ErrorContains(t, err, c.want)
			missing, ok := errors.AsType[*pipeline.MissingError](err)
			require.True(t, ok)
			assert.Equal(t, pipeline.NeedNamespace, missing.Need)
			assert.Equal(t, "shop", missing.Name)
			admit(t, p, pipeline.Create(app("{name: web}").InNamespace("shop"), pipeline.Given(shop("{}"))))
		})
	}
}

func TestAWebhookOnTrialLeavesNoMark(t *testing.T) {
	audit := pipeline.WithAuditPolicy(pipeline.YAML("{apiVersion: audit.k8s.io/v1, kind: Policy, rules: [{level: Request}]}"))
	p := withApps(t, slices.Concat(responding("Validating", chatty)("v", inProd), responding("Mutating", chatty)("m", inProd), patchingReplicas("3")("p", inProd),
		[]pipeline.Option{audit})...)
	assumed := admit(t, p, createInShop)
	given := admit(t, p, pipeline.Create(app("{name: web}").InNamespace("shop"), pipeline.Given(shop("{}"))))
	assert.Empty(t, assumed.Warnings())
	assert.Equal(t, given.AuditEvent().Object["annotations"], assumed.AuditEvent().Object["annotations"])
	for _, name := range []string{"v.example.com", "m.example.com", "p.example.com"} {
		assert.Equal(t, stepsOf(given, name), stepsOf(assumed, name))
	}
}

func TestARequestWithNoVerdictStoresNothing(t *testing.T) {
	cluster, _ := openCluster(t, withApps(t, append(checking("false")("p", inProd), pipeline.AssumeControllers(true))...))
	for range 2 { // the second finds the namespace that the first assumed
		_, err := cluster.Admit(t.Context(), createInShop)
		require.ErrorContains(t, err, "nobody gave the namespace shop")
	}
	result, err := cluster.Admit(t.Context(), pipeline.Create(app("{name: web}").InNamespace("shop"), pipeline.Given(shop("{}"))))
	require.NoError(t, err)
	assert.NoError(t, result.Err(), "the name is still free")
}

// The long way is to give the namespace, with each set of labels that the selectors can tell apart.
func TestAVerdictWithoutTheNamespaceHoldsForAllItsLabels(t *testing.T) {
	admitters := []admitter{
		checking("true"), checking("false"), checking("object.spec.replicas == 3"), checking("!('env' in namespaceObject.metadata.labels)"),
		validatingPolicy("Warn", refuses), settingReplicas("3"), settingReplicas("4"), settingReplicas("101"), patchingReplicas("3"), patchingReplicas("4"),
		responding("Validating", chatty), responding("Mutating", chatty), responding("Validating", admissionv1.AdmissionResponse{}),
	}
	selectors := []string{
		"{}", inProd, "{matchLabels: {kubernetes.io/metadata.name: other}}",
		"{matchExpressions: [{key: env, operator: NotIn, values: [prod]}]}",
		"{matchExpressions: [{key: env, operator: DoesNotExist}]}",
		"{matchExpressions: [{key: env, operator: Exists}, {key: env, operator: NotIn, values: [prod]}]}",
	}
	outcome := func(r *pipeline.Result) any {
		if !r.Allowed() {
			return "denied"
		}
		return field(t, r, "spec", "replicas")
	}
	rounds, verdicts, random := 150, 0, rand.New(rand.NewPCG(1, 2))
	if testing.Short() {
		rounds = 30
	}
	for round := range rounds {
		var opts []pipeline.Option
		count := 1 + random.IntN(3)
		for i := range count {
			opts = append(opts, admitters[random.IntN(len(admitters))](fmt.Sprint("a", i), selectors[random.IntN(len(selectors))])...)
		}
		p, outcomes := withApps(t, opts...), map[any]bool{}
		for _, labels := range []string{"{}", "{env: prod}", "{env: test}"} {
			outcomes[outcome(admit(t, p, pipeline.Create(app("{name: web}").InNamespace("shop"), pipeline.Given(shop(labels)))))] = true
		}
		if result, err := p.Admit(t.Context(), createInShop); err == nil {
			verdicts++
			assert.Equal(t, map[any]bool{outcome(result): true}, outcomes, "round %d", round)
		} else if assert.ErrorContains(t, err, "nobody gave the namespace", "round %d", round) && count == 1 && len(outcomes) == 1 {
			assert.ErrorContains(t, err, "reads namespaceObject", "round %d: the error is needless", round)
		}
	}
	assert.Greater(t, verdicts, rounds/4)
	assert.Less(t, verdicts, rounds)
}
