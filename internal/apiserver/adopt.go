package apiserver

import (
	"cmp"
	"errors"
	"fmt"
	"maps"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/admitsim/admitsim/internal/manifest/snapshotfile"
	"github.com/admitsim/admitsim/internal/upstream"
)

// Adopt makes the process answer as the cluster of a snapshot, but for what the user has asked for.
func Adopt(file *snapshotfile.File) (*Snapshot, error) {
	asked := upstream.Chosen()
	own, err := upstream.ParseRelease(file.Release)
	outside, ok := errors.AsType[*upstream.RangeError](err)
	if ok && asked.Release == 0 {
		return nil, file.Problem(fmt.Errorf("the cluster is Kubernetes %s, and admitsim has %s to %s; to judge as the nearest, give --kubernetes %s",
			file.Release, upstream.Oldest, upstream.Newest, outside.Nearest))
	} else if err != nil && !ok {
		return nil, file.Problem(err)
	}

	settings := upstream.Settings{Release: cmp.Or(asked.Release, own), Gates: map[string]bool{}, RuntimeConfig: map[string]string{}}
	if err == nil { // else nothing says which of its gates and groups were chosen, and which are its release's
		addChoices(&settings, file, own)
	}
	maps.Copy(settings.Gates, asked.Gates)
	maps.Copy(settings.RuntimeConfig, asked.RuntimeConfig)
	if err := upstream.Borrow(settings); err != nil {
		return nil, file.Problem(fmt.Errorf("answering as this cluster, of Kubernetes %s: %w", file.Release, err))
	}
	if ok { // the nearest release stands in for the cluster's, where any other rehearses an upgrade
		own = outside.Nearest
	}
	return &Snapshot{File: file, Older: ok && own == upstream.Oldest, asServed: settings.Release == own && len(asked.Gates)+len(asked.RuntimeConfig) == 0}, nil
}

// addChoices adds where a cluster departs from the defaults of its own release.
func addChoices(to *upstream.Settings, file *snapshotfile.File, own upstream.Release) {
	for name, on := range file.FeatureGates {
		byDefault, settable := own.GateDefault(name)
		if _, stillSettable := to.Release.GateDefault(name); on != byDefault && settable && stillSettable {
			to.Gates[name] = on
		}
	}
	for apiVersion := range file.Served {
		if version, err := schema.ParseGroupVersion(apiVersion); err == nil && upstream.CanServe(version) && !own.ServesByDefault(version) {
			to.RuntimeConfig[apiVersion] = "true"
		}
	}
}
