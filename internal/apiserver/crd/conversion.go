package crd

import (
	"context"
	"net/http"
	"time"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/conversion"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/util/webhook"
	"k8s.io/client-go/rest"
)

// conversionTimeout is the server's own.
const conversionTimeout = 30 * time.Second

// Host says how conversion webhooks are reached.
type Host interface {
	// Serves reports whether somebody was told to serve the named CRD's conversion.
	Serves(crd string) bool
	// PassesOver reports whether a webhook is a snapshot's, and is not to be called.
	PassesOver(name string, revision int64, service *admissionregistrationv1.ServiceReference) bool
	// Conversion returns the way to a CRD's webhook for one request. Upstream calls
	// it with no context, so the transport has to bring its own.
	Conversion(ctx context.Context, crd string, config *apiextensionsv1.WebhookClientConfig) http.RoundTripper
	// Unclaimed is Conversion for a CRD that has no webhook. It returns nil unless there
	// is one that may have been meant for it.
	Unclaimed(ctx context.Context, crd string) http.RoundTripper
}

// conversionHook is a conversion webhook and the way to it.
type conversionHook struct {
	config    *apiextensionsv1.WebhookConversion
	transport http.RoundTripper
	// passedOver makes the registry store an object in the version in which it came.
	passedOver bool
}

// kubebuilderConversion is the stanza that kustomize adds to a kubebuilder project's CRDs.
var kubebuilderConversion = &apiextensionsv1.WebhookConversion{
	ConversionReviewVersions: []string{"v1"},
	ClientConfig: &apiextensionsv1.WebhookClientConfig{Service: &apiextensionsv1.ServiceReference{
		Namespace: "system", Name: "webhook-service", Path: new("/convert"), Port: new(int32(443)),
	}},
}

func conversionClient(crd *apiextensionsv1.CustomResourceDefinition) *apiextensionsv1.WebhookClientConfig {
	if c := crd.Spec.Conversion; c != nil && c.Strategy == apiextensionsv1.WebhookConverter && c.Webhook != nil {
		return c.Webhook.ClientConfig
	}
	return nil
}

// hook returns nil where conversion changes only the apiVersion.
func (d *Definition) hook(ctx context.Context, k *kind, host Host) *conversionHook {
	switch {
	case conversionClient(d.CustomResourceDefinition) != nil:
		config := d.Spec.Conversion.Webhook
		service := (*admissionregistrationv1.ServiceReference)(config.ClientConfig.Service)
		return &conversionHook{config, host.Conversion(ctx, d.Name, config.ClientConfig), host.PassesOver(d.Name, d.Revision, service)}
	case host.Serves(d.Name):
		return &conversionHook{config: kubebuilderConversion, transport: host.Conversion(ctx, d.Name, kubebuilderConversion.ClientConfig)}
	}
	if transport := host.Unclaimed(ctx, d.Name); transport != nil && k.diverges() {
		return &conversionHook{config: kubebuilderConversion, transport: transport}
	}
	return nil
}

// converters returns one converter that copies its input and one that does not.
func (k *kind) converters(hook *conversionHook) (safe, unsafe runtime.ObjectConvertor, err error) {
	crd := *k.crd
	if hook == nil {
		crd.Spec.Conversion = &apiextensionsv1.CustomResourceConversion{Strategy: apiextensionsv1.NoneConverter}
		return new(conversion.CRConverterFactory).NewConverter(&crd)
	}
	config := hook.config.DeepCopy()
	config.ClientConfig.CABundle = nil // the transport verifies it
	crd.Spec.Conversion = &apiextensionsv1.CustomResourceConversion{Strategy: apiextensionsv1.WebhookConverter, Webhook: config}
	factory, err := conversion.NewCRConverterFactory(webhook.NewDefaultServiceResolver(),
		func(webhook.AuthenticationInfoResolver) webhook.AuthenticationInfoResolver { return hook })
	if err != nil {
		return nil, nil, err
	}
	return factory.NewConverter(&crd)
}

func (h *conversionHook) ClientConfigFor(string) (*rest.Config, error) {
	return &rest.Config{Transport: h.transport, UserAgent: "kube-apiserver-admission", Timeout: conversionTimeout}, nil
}

func (h *conversionHook) ClientConfigForService(string, string, int) (*rest.Config, error) {
	return h.ClientConfigFor("")
}
