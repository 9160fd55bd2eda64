package compare

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/admitsim/admitsim/conformance/generate"
	"github.com/admitsim/admitsim/internal/replay"
)

var errDefinitionRefused = errors.New("both servers refuse the definition")

// An identity names an object.
type identity struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Metadata   struct {
		Name      string `json:"name,omitempty"`
		Namespace string `json:"namespace,omitempty"`
	} `json:"metadata"`
}

func identityOf(object json.RawMessage) (id identity) {
	_ = json.Unmarshal(object, &id) // what is mistyped stays empty
	return id
}

func isDefinition(object json.RawMessage) bool {
	return bytes.Contains(object, []byte(`"CustomResourceDefinition"`)) && identityOf(object).Kind == "CustomResourceDefinition"
}

func (p *Pair) both(do func(*replay.Client) error) error {
	return errors.Join(do(p.real), do(p.subject))
}

// withSetup calls run once both servers have the case's setup in force. Then it removes
// what the setup and the steps have made, as far as that could bear on another case.
func (p *Pair) withSetup(ctx context.Context, c *replay.Case, run func() error) (err error) {
	if c.Webhooks != nil {
		scripts := maps.Clone(c.Webhooks)
		scripts["canary"] = replay.Webhook{}
		for _, client := range []*replay.Client{p.real, p.subject} {
			stop, err := client.ServeWebhooks(scripts)
			if err != nil {
				return err
			}
			defer stop()
		}
	}
	defer func() {
		err = errors.Join(err, p.both(func(client *replay.Client) error { return clean(ctx, client, c) }))
	}()
	for _, object := range c.Setup {
		if err := p.create(ctx, object); err != nil {
			return err
		}
	}
	if c.Webhooks != nil {
		if err := p.both(func(client *replay.Client) error { return releaseCanaries(ctx, client) }); err != nil {
			return err
		}
	}
	return run()
}

func (p *Pair) create(ctx context.Context, object json.RawMessage) error {
	if !isDefinition(object) {
		return p.both(func(c *replay.Client) error { return c.Create(ctx, c.Expand(object)) })
	}
	if isShared(object) {
		if answer, err := p.real.Do(ctx, replay.Step{Verb: "get", Object: object}); err != nil || answer.Admitted() {
			return err
		}
	}
	answer, err := p.Define(ctx, replay.Step{Verb: "create", Object: object})
	if err == nil && !answer.Admitted() {
		return errDefinitionRefused
	}
	return err
}

func isShared(object json.RawMessage) bool {
	return identityOf(object) == identityOf(generate.GadgetDefinition)
}

// clean leaves namespaces and what is in them, but for Services, which hold addresses.
func clean(ctx context.Context, client *replay.Client, c *replay.Case) error {
	objects := slices.Clone(c.Setup)
	for _, step := range c.Steps {
		if !step.DryRun {
			objects = append(objects, step.Object)
		}
	}
	if c.Webhooks != nil {
		objects = append(objects, canaries...)
	}
	seen := map[identity]bool{identityOf(generate.GadgetDefinition): true}
	for _, object := range objects {
		id := identityOf(object)
		global := id.Metadata.Namespace == "" && id.Kind != "Namespace" && !strings.Contains(id.APIVersion, ".example.com/")
		if !seen[id] && id.Metadata.Name != "" && (global || id.Kind == "Service") {
			if err := remove(ctx, client, id); err != nil {
				return err
			}
		}
		seen[id] = true
	}
	if c.Webhooks == nil {
		return nil
	}
	return awaitCanaries(ctx, client, 0)
}

// remove deletes an object at once. Without its finalizer, a definition does not wait for its objects to go.
func remove(ctx context.Context, c *replay.Client, id identity) error {
	object, err := json.Marshal(id)
	if err != nil {
		return err
	}
	answer, err := c.Do(ctx, replay.Step{Verb: "delete", Object: object})
	if err == nil && answer.Stored != nil {
		_, err = c.Do(ctx, replay.Step{Verb: "patch", Object: object, PatchType: "merge", Patch: json.RawMessage(`{"metadata": {"finalizers": null}}`)})
	}
	return err
}

// canaries are a policy and a webhook of each sort, which leave a mark on one Gadget. A server
// learns of the objects of a kind in order, so once it has a canary, it has all before it.
var canaries = func() []json.RawMessage {
	const (
		rule      = `[{"apiGroups": ["admission.example.com"], "apiVersions": ["v1"], "resources": ["gadgets"], "operations": ["CREATE"]}]`
		selector  = `"objectSelector": {"matchLabels": {"canary": "yes"}}`
		condition = `"matchConstraints": {"resourceRules": ` + rule + `, ` + selector + `}`
		webhooks  = `"webhooks": [{"name": "canary.example.com", "admissionReviewVersions": ["v1"], "sideEffects": "None", "timeoutSeconds": 30,
			"clientConfig": {"url": "$WEBHOOKS/canary", "caBundle": "$CA_BUNDLE"}, "rules": ` + rule + `, ` + selector + `}]`
	)
	var objects []json.RawMessage
	for _, part := range [][2]string{
		{"ValidatingAdmissionPolicy", `"spec": {` + condition + `, "validations": [{"expression": "false"}]}`},
		{"ValidatingAdmissionPolicyBinding", `"spec": {"policyName": "canary", "validationActions": ["Warn"]}`},
		{"MutatingAdmissionPolicy", `"spec": {` + condition + `, "reinvocationPolicy": "Never", "mutations": [
			{"patchType": "ApplyConfiguration", "applyConfiguration": {"expression": "Object{spec: Object.spec{replicas: 2}}"}}]}`},
		{"MutatingAdmissionPolicyBinding", `"spec": {"policyName": "canary"}`},
		{"MutatingWebhookConfiguration", webhooks},
		{"ValidatingWebhookConfiguration", webhooks},
	} {
		objects = append(objects, fmt.Appendf(nil, `{"apiVersion": "admissionregistration.k8s.io/v1", "kind": %q, "metadata": {"name": "canary"}, %s}`, part[0], part[1]))
	}
	return objects
}()

func releaseCanaries(ctx context.Context, c *replay.Client) error {
	for _, object := range canaries {
		if err := c.Create(ctx, c.Expand(object)); err != nil {
			return err
		}
	}
	return awaitCanaries(ctx, c, 4)
}

// awaitCanaries returns once that many of the four leave their marks.
func awaitCanaries(ctx context.Context, c *replay.Client, want int) error {
	probe := replay.Step{Verb: "create", DryRun: true, Object: json.RawMessage(
		`{"apiVersion": "admission.example.com/v1", "kind": "Gadget", "metadata": {"generateName": "canary-", "labels": {"canary": "yes"}}}`)}
	var answer replay.Answer
	err := wait.PollUntilContextTimeout(ctx, 200*time.Millisecond, 5*time.Minute, true, func(ctx context.Context) (_ bool, err error) {
		if answer, err = c.Do(ctx, probe); err != nil || !answer.Admitted() {
			return false, err
		}
		marks := len(answer.Warnings) + len(answer.Reviews)
		if answer.Body.(map[string]any)["spec"] != nil {
			marks++
		}
		return marks == want, nil
	})
	if err != nil {
		return fmt.Errorf("waiting until policies and webhooks are loaded; the last answer was %d %s: %w", answer.Code, answer.Message(), err)
	}
	return nil
}
