package client

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/admitsim/admitsim/internal/deploy/object"
)

// This file has what the clients share that keep track of their objects.

// A release is the Helm release or the Flux Kustomization that an object belongs to.
type release struct{ namespace, name string }

// survey returns the metadata of what the cluster holds under the names of objects.
func survey(ctx context.Context, c Cluster, objects []*object.Given) map[*object.Given]*unstructured.Unstructured {
	stored := map[*object.Given]*unstructured.Unstructured{}
	for _, o := range objects {
		if it, err := c.Find(ctx, o); err == nil && it.Current != nil { // an error comes up again later
			stored[o] = &unstructured.Unstructured{Object: map[string]any{"metadata": it.Current.Object["metadata"]}}
		}
	}
	return stored
}

// chooseRelease returns the release that was named. Else it is the one that owns the most objects, or
// with none the most that were dropped, or else the one given.
func chooseRelease(named string, objects []*object.Given, owners map[*object.Given]release, otherwise release) release {
	best, votes := otherwise, map[release]int{}
	for _, voters := range [][]*object.Given{objects, slices.Collect(maps.Keys(owners))} {
		for _, o := range voters {
			if owner, owned := owners[o]; owned {
				votes[owner]++
			}
		}
		if len(votes) > 0 {
			break
		}
	}
	if namespace, name, qualified := strings.Cut(named, "/"); qualified {
		return release{namespace, name}
	} else if named != "" {
		best.name = named
		maps.DeleteFunc(votes, func(each release, _ int) bool { return each.name != best.name })
	}
	for each, n := range votes {
		if cmp.Or(n-votes[best], cmp.Compare(best.name, each.name), cmp.Compare(best.namespace, each.namespace)) > 0 {
			best = each
		}
	}
	return best
}

// prune deletes objects, if they are stored and the client takes them for its own. stays says
// why the client leaves one, or is empty.
func prune(ctx context.Context, d Deployment, objects []*object.Given, owns func(*object.Item) bool, stays func(*object.Item) string) error {
	for _, o := range objects {
		var out object.Outcome
		switch it, err := d.Find(ctx, o); {
		case err != nil && !o.Exported: // it could not be deployed, and a warning has said so
			continue
		case err != nil:
			out = d.Failed(o, err)
		case it.Current == nil || !owns(it):
			continue
		case stays(it) != "":
			out = o.Skip(stays(it))
		default:
			out = d.Delete(ctx, it)
		}
		out.Operation = object.Delete
		if err := errors.Join(context.Cause(ctx), d.Report(out)); err != nil {
			return err
		}
	}
	return nil
}
