package lint

import (
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiserver/pkg/util/webhook"

	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

// injectors are the annotations that ask a controller to write a CRD's caBundle.
var injectors = []string{
	"cert-manager.io/inject-ca-from", "cert-manager.io/inject-ca-from-secret", "cert-manager.io/inject-apiserver-ca",
	"service.beta.openshift.io/inject-cabundle",
}

// checkBundle finds a caBundle that holds no certificate, such as the placeholder Cg==.
func (d *definition) checkBundle(crd *apiextensionsv1.CustomResourceDefinition) {
	conversion := crd.Spec.Conversion
	if conversion == nil || conversion.Strategy != apiextensionsv1.WebhookConverter || conversion.Webhook == nil || conversion.Webhook.ClientConfig == nil ||
		len(webhook.ValidateCABundle(nil, conversion.Webhook.ClientConfig.CABundle)) == 0 {
		return
	}
	f := Finding{
		Check: InvalidCABundle, Severity: Error, Subject: "caBundle",
		Location: d.locateAt("", fieldref.Path{}.Child("spec").Child("conversion").Child("webhook").Child("clientConfig").Child("caBundle")),
		Message: "the caBundle holds no certificate, so the server never establishes the CRD, and clients do not find its kind. " +
			"Give the certificate in PEM, or leave caBundle out if it is injected.",
	}
	for _, annotation := range injectors {
		if crd.Annotations[annotation] != "" {
			f.Severity, f.Message = Warning, "the caBundle holds no certificate, so the server does not establish the CRD until one is injected, "+
				"and then refuses an update that puts this one back. Leave caBundle out."
		}
	}
	d.add(f)
}
