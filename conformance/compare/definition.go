package compare

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/admitsim/admitsim/internal/replay"
)

// A definition is the part of a CustomResourceDefinition that tells when it is
// served. The API's own type cannot hold an answer, whose times are masked.
type definition struct {
	Spec struct {
		Group    string
		Names    struct{ Kind string }
		Versions []version
	}
	Status struct{ Conditions []condition }
}

type version struct {
	Name                     string
	Served                   bool
	AdditionalPrinterColumns []column
}

type condition struct{ Type, Status string }

type column struct{ Name string }

// Define sends a step that creates or changes a CustomResourceDefinition, and
// returns once both servers serve the result. A change is seen to be served
// when the first printer column has its new name, so it must rename that column.
//
// What is stored is not compared: a real server's controllers are still writing to it.
func (p *Pair) Define(ctx context.Context, step replay.Step) (replay.Answer, error) {
	return p.Ask(step.String(), func(c *replay.Client) (replay.Answer, error) {
		answer, err := c.Do(ctx, step)
		if err != nil || !answer.Admitted() {
			return answer, err
		}
		var crd definition
		if err := convert(answer.Body, &crd); err != nil {
			return answer, err
		}
		if step.Verb == "create" {
			if err := backdate(ctx, c, step.Object); err != nil {
				return answer, fmt.Errorf("waiting until it is established: %w", err)
			}
		}
		for _, v := range crd.Spec.Versions {
			if err := awaitServed(ctx, c, crd, v); err != nil {
				return answer, fmt.Errorf("waiting until %s is served: %w", v.Name, err)
			}
		}
		return replay.Answer{Code: answer.Code, Warnings: answer.Warnings}, nil
	})
}

// backdate waits until a definition is established, then moves that moment into
// the past: for two seconds after it, a real server holds up every create.
func backdate(ctx context.Context, c *replay.Client, object json.RawMessage) error {
	return poll(ctx, func(ctx context.Context) (bool, error) {
		answer, err := c.Do(ctx, replay.Step{Verb: "get", Object: object})
		if err != nil || !answer.Admitted() {
			return false, err
		}
		var crd definition
		if err := convert(answer.Body, &crd); err != nil {
			return false, err
		}
		i := slices.Index(crd.Status.Conditions, condition{"Established", "True"})
		if i < 0 {
			return false, nil
		}
		patch := fmt.Appendf(nil, `[{"op": "replace", "path": "/status/conditions/%d/lastTransitionTime", "value": "2020-01-01T00:00:00Z"}]`, i)
		answer, err = c.Do(ctx, replay.Step{Verb: "patch", Subresource: "status", Object: object, PatchType: "json", Patch: patch})
		if err == nil && !answer.Admitted() {
			err = fmt.Errorf("backdating its condition: %d %s", answer.Code, answer.Message())
		}
		return true, err
	})
}

func awaitServed(ctx context.Context, c *replay.Client, crd definition, v version) error {
	if !v.Served {
		return nil
	}
	list := replay.Step{
		Verb:   "list",
		Accept: "application/json;as=Table;v=v1;g=meta.k8s.io",
		Object: fmt.Appendf(nil, `{"apiVersion": "%s/%s", "kind": %q}`, crd.Spec.Group, v.Name, crd.Spec.Names.Kind),
	}
	return poll(ctx, func(ctx context.Context) (bool, error) {
		answer, err := c.Do(ctx, list)
		if err != nil || !answer.Admitted() {
			return false, err
		}
		var table struct{ ColumnDefinitions []column }
		err = convert(answer.Body, &table)
		return len(v.AdditionalPrinterColumns) == 0 || slices.Contains(table.ColumnDefinitions, v.AdditionalPrinterColumns[0]), err
	})
}

func poll(ctx context.Context, done wait.ConditionWithContextFunc) error {
	return wait.PollUntilContextTimeout(ctx, 5*time.Millisecond, time.Minute, true, done)
}

func convert(decoded, into any) error {
	data, err := json.Marshal(decoded)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}
