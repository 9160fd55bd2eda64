package replay

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"k8s.io/client-go/rest"
)

// Options fit a run to its server. The zero value suits one whose
// configuration is in force for the very next request.
type Options struct {
	// Settle is how long to wait after a write that reconfigures the server.
	// A real one takes time to notice a new CRD, policy or role.
	Settle time.Duration
	// SoleWriter promises that nothing else changes an object, or how it is
	// read, between two steps on it in a row. That saves a read for each step.
	SoleWriter bool
	// Intercept, if set, is called for each step. It answers the step by some other
	// way into the same server, or calls send. What was stored is read as usual.
	Intercept func(step Step, send func() (Response, error)) (Response, error)
}

// Run creates the case's setup on the fresh server that cfg reaches, sends its
// steps and returns an answer for each. The case's webhooks listen on loopback
// until it returns.
func Run(ctx context.Context, c *Case, cfg *rest.Config, opts Options) ([]Answer, error) {
	return RunOn(ctx, c, opts, func(setup []json.RawMessage) (*rest.Config, []json.RawMessage, error) { return cfg, setup, nil })
}

// RunOn is Run for a server that starts with some of the setup in place. start is
// given the setup, and returns the server and what is still to be created on it.
func RunOn(ctx context.Context, c *Case, opts Options, start func([]json.RawMessage) (*rest.Config, []json.RawMessage, error)) ([]Answer, error) {
	webhooks, err := serveWebhooks(c.Webhooks)
	if err != nil {
		return nil, err
	}
	defer webhooks.close()
	var setup []json.RawMessage
	for _, object := range c.Setup {
		setup = append(setup, webhooks.expand(object))
	}
	cfg, setup, err := start(setup)
	if err != nil {
		return nil, err
	}

	client, err := NewClient(cfg, opts)
	if err != nil {
		return nil, err
	}
	defer client.Close()
	client.webhooks = webhooks
	if err := client.setUp(ctx, setup); err != nil {
		return nil, fmt.Errorf("%s setup: %w", c.Name, err)
	}
	answers := make([]Answer, len(c.Steps))
	for i, step := range c.Steps {
		step.Object, step.Body, step.Patch = webhooks.expand(step.Object), webhooks.expand(step.Body), webhooks.expand(step.Patch)
		if answers[i], err = client.Do(ctx, step); err != nil {
			return nil, fmt.Errorf("%s step %d, %s: %w", c.Name, i+1, step, err)
		}
	}
	return answers, nil
}

func (c *Client) setUp(ctx context.Context, objects []json.RawMessage) error {
	if len(objects) == 0 {
		return nil
	}
	afterDefinition := false
	for _, object := range objects {
		t, err := targetOf(object)
		if err != nil {
			return err
		}
		isDefinition := t.kind == "CustomResourceDefinition"
		if afterDefinition && !isDefinition {
			if err := sleep(ctx, c.opts.Settle); err != nil {
				return err
			}
		}
		afterDefinition = isDefinition
		if err := c.Create(ctx, object); err != nil {
			return err
		}
	}
	return sleep(ctx, c.opts.Settle)
}

// reconfiguresServer reports whether a real server learns of this kind through an informer.
func (t target) reconfiguresServer() bool {
	group, _, _ := strings.Cut(t.apiVersion, "/")
	switch group {
	case "apiextensions.k8s.io", "admissionregistration.k8s.io", "rbac.authorization.k8s.io", "storage.k8s.io", "scheduling.k8s.io":
		return true
	}
	return t.kind == "Namespace"
}

func sleep(ctx context.Context, d time.Duration) error {
	if d <= 0 {
		return nil
	}
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
