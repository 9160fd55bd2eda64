package snapshot

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/version"
	"k8s.io/client-go/discovery"

	"github.com/admitsim/admitsim/internal/manifest/snapshotfile"
	"github.com/admitsim/admitsim/internal/output/progress"
	"github.com/admitsim/admitsim/internal/upstream"
)

// This file reads what the server says of itself.

func (t *taker) readRelease(ctx context.Context) error {
	info, err := t.discovery.ServerVersionWithContext(ctx)
	if err != nil {
		return fmt.Errorf("reading the server's version: %w", err)
	}
	release, err := version.ParseGeneric(info.EmulationMajor + "." + info.EmulationMinor)
	if err != nil { // the server is older than emulation
		release, err = version.ParseGeneric(info.GitVersion)
	}
	if err != nil {
		return fmt.Errorf("reading the server's version: %w", err)
	}
	t.header.Release, t.header.ServerVersion = fmt.Sprintf("%d.%d", release.Major(), release.Minor()), info.GitVersion
	return nil
}

var gateMetric = regexp.MustCompile(`^kubernetes_feature_enabled\{.*\bname="(\w+)".*\} ([01])\b`)

func (t *taker) readGates(ctx context.Context) error {
	gates, err := t.scanMetrics(ctx)
	switch {
	case apierrors.IsForbidden(err):
		t.lack(snapshotfile.Unread{Resource: snapshotfile.Gates, Reason: snapshotfile.Forbidden})
	case err != nil || len(gates) == 0: // a proxy in front of the server may answer anything
		t.lack(snapshotfile.Unread{Resource: snapshotfile.Gates, Reason: snapshotfile.NotServed})
	default:
		t.header.FeatureGates = gates
	}
	t.report(progress.Step{Resource: snapshotfile.Gates, Forbidden: apierrors.IsForbidden(err)})
	return context.Cause(ctx)
}

func (t *taker) scanMetrics(ctx context.Context) (map[string]bool, error) {
	body, err := t.discovery.RESTClient().Get().AbsPath("/metrics").SetHeader("Accept", "text/plain, */*").Stream(ctx)
	if err != nil {
		return nil, err
	}
	defer body.Close()
	gates, lines := map[string]bool{}, bufio.NewScanner(body)
	lines.Buffer(nil, 1<<20)
	for lines.Scan() {
		if match := gateMetric.FindSubmatch(lines.Bytes()); match != nil {
			gates[string(match[1])] = match[2][0] == '1'
		}
	}
	return gates, lines.Err()
}

// A resource is one that the server serves, in one version.
type resource struct {
	metav1.APIResource
	version schema.GroupVersion
	// hasStatus says whether status is a subresource.
	hasStatus bool
}

func (r resource) name() schema.GroupResource { return r.version.WithResource(r.Name).GroupResource() }

// served has each group's versions in the order in which the server prefers them.
type served []resource

func (s served) find(matches func(resource) bool) (resource, bool) {
	if i := slices.IndexFunc(s, matches); i >= 0 {
		return s[i], true
	}
	return resource{}, false
}

// forKind falls back on the preferred version, since an object is the same in all.
func (s served) forKind(kind schema.GroupVersionKind) (resource, bool) {
	// A policy may write the kind of its parameters in lower case.
	isKind := func(r resource) bool { return r.version.Group == kind.Group && strings.EqualFold(r.Kind, kind.Kind) }
	if r, ok := s.find(func(r resource) bool { return isKind(r) && r.version.Version == kind.Version }); ok {
		return r, true
	}
	return s.find(isKind)
}

func (t *taker) readServed(ctx context.Context) error {
	_, lists, err := t.discovery.ServerGroupsAndResourcesWithContext(ctx)
	// An aggregated server that is down is a common sight, and its kinds are skipped anyway.
	if partial, ok := errors.AsType[*discovery.ErrGroupDiscoveryFailed](err); ok {
		err = nil
		for gv, cause := range partial.Groups {
			if t.header.Aggregated = append(t.header.Aggregated, gv.String()); upstream.IsBuiltIn(gv.Group) {
				err = cause
			}
		}
	}
	if err != nil {
		return fmt.Errorf("reading the kinds that the server serves: %w", err)
	}
	for _, list := range lists {
		gv, err := schema.ParseGroupVersion(list.GroupVersion)
		if err != nil {
			return fmt.Errorf("reading the kinds that the server serves: %w", err)
		}
		for _, r := range list.APIResources {
			if !strings.Contains(r.Name, "/") {
				status := slices.ContainsFunc(list.APIResources, func(sub metav1.APIResource) bool { return sub.Name == r.Name+"/status" })
				t.served = append(t.served, resource{r, gv, status})
			}
		}
	}
	t.header.Served = map[string]map[string]string{}
	for _, r := range t.served {
		if t.header.Served[r.version.String()] == nil {
			t.header.Served[r.version.String()] = map[string]string{}
		}
		t.header.Served[r.version.String()][r.Kind] = r.Name
	}
	return nil
}
