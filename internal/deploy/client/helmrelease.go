package client

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/admitsim/admitsim/internal/deploy/object"
	"github.com/admitsim/admitsim/pipeline"
)

// This file has what Helm needs of a release as a whole, before it sends any of it.

// HelmRecord starts the name of the Secret or the ConfigMap in which Helm keeps a release.
const HelmRecord = "sh.helm.release.v1."

// refuseUnservedPast reports each dropped manifest of the last release that Helm can no longer look up.
func refuseUnservedPast(ctx context.Context, d Deployment) error {
	for _, old := range d.Dropped() {
		if !isInRelease(old) || !isRemoved(ctx, d, old) {
			continue
		}
		out := d.Refuse(&object.Item{Given: old, SentTo: old.Namespace}, noLongerServed(old))
		out.Operation = object.Delete
		if err := d.Report(out); err != nil {
			return err
		}
	}
	return nil
}

// isRemoved reports whether the cluster is known not to serve an object's kind. A CRD may merely not be loaded.
func isRemoved(ctx context.Context, c Cluster, o *object.Given) bool {
	if c.Serves(ctx, o.GVK) {
		return false
	}
	_, err := c.Find(ctx, o)
	return !errors.Is(err, pipeline.ErrUnknownKind)
}

func noLongerServed(old *object.Given) string {
	return fmt.Sprintf("Helm cannot upgrade a release whose last manifest has %s %s, which is no longer served", old.APIVersion, old.Kind)
}

// recordSize estimates the Secret in which Helm keeps a release. That is the base64 of a compressed text, which
// has what was rendered, and the chart's files in base64. inChart says which objects are written there as they are.
func recordSize(objects []*object.Given, inChart func(*object.Given) bool) int {
	var compressed bytes.Buffer
	record := gzip.NewWriter(&compressed)
	for _, o := range objects {
		if !inCRDsFolder(o) {
			_, _ = record.Write(o.Doc.JSON()) // a buffer takes all
		}
	}
	for _, o := range objects {
		if inCRDsFolder(o) || inChart(o) {
			_, _ = record.Write(base64.StdEncoding.AppendEncode(nil, o.Doc.JSON()))
		}
	}
	_ = record.Close()
	return base64.StdEncoding.EncodedLen(compressed.Len())
}

// checkRecord reports the release's Secret, at the largest object, if it cannot fit or may not. A chart has its
// CRDs as they are written, but how much it has of anything else, only its own files can tell.
func (h *helm) checkRecord(d Deployment, objects []*object.Given) error {
	total := 0
	for _, o := range objects {
		total += len(o.Doc.JSON())
	}
	if total < corev1.MaxSecretSize/4 { // it fits, even if nothing can be compressed
		return nil
	}
	most := recordSize(objects, func(*object.Given) bool { return true })
	if most <= corev1.MaxSecretSize {
		return nil
	}
	largest := slices.MaxFunc(objects, func(a, b *object.Given) int { return len(a.Doc.JSON()) - len(b.Doc.JSON()) })
	secret := &object.Item{Given: &object.Given{Document: largest.Document, Doc: largest.Doc, GVK: object.SecretKind.WithVersion("v1")}, SentTo: h.release.namespace}
	secret.APIVersion, secret.Kind, secret.Namespace, secret.Name = "v1", "Secret", h.release.namespace, HelmRecord+h.release.name
	const tooLarge = "Helm keeps the release and its chart in one Secret, which holds 1 MiB, and this one would take %s %d KiB"
	if least := recordSize(objects, func(o *object.Given) bool { return o.Role() == object.Definition }); least > corev1.MaxSecretSize {
		return d.Report(d.Refuse(secret, fmt.Sprintf(tooLarge, "at least about", least>>10)))
	}
	out := secret.Withhold(pipeline.Problem{Message: fmt.Sprintf(tooLarge, "up to about", most>>10)})
	out.Advice = "only the chart's files can tell; run Helm itself with admitsim run"
	return d.Report(out)
}
