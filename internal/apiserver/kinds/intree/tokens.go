package intree

import (
	"context"
	"net/http"
	"time"

	"gopkg.in/go-jose/go-jose.v2/jwt"
	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/authentication/authenticator"
	"k8s.io/apiserver/pkg/registry/generic"
	"k8s.io/apiserver/pkg/registry/rest"
	"k8s.io/kubernetes/pkg/registry/authentication/tokenreview"
	serviceaccountstore "k8s.io/kubernetes/pkg/registry/core/serviceaccount/storage"
	"k8s.io/kubernetes/pkg/serviceaccount"

	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/internal/apiserver/live"
	"github.com/admitsim/admitsim/internal/apiserver/store"
)

// accounts returns the registries of ServiceAccounts and their tokens.
func (a *Authentication) accounts(options generic.RESTOptionsGetter, pods, secrets, nodes rest.Getter) (*serviceaccountstore.REST, error) {
	const extendExpiration = true // the server's default
	webhooks := loopback().AdmissionregistrationV1()
	return serviceaccountstore.NewREST(options, tokenIssuer{}, a.Audiences, apiserver.Authorizer, a.MaxExpiration, pods, secrets, nodes,
		webhooks.ValidatingWebhookConfigurations(), webhooks.MutatingWebhookConfigurations(),
		extendExpiration, serviceaccount.ExpirationExtensionSeconds*time.Second)
}

// tokenRequests has the cluster's own audiences and limit.
func tokenRequests(ctx context.Context) (rest.Storage, error) {
	a := authenticationOf(ctx)
	if a == OwnTokens {
		return nil, nil
	}
	getter := func(resource string) rest.Getter {
		return apiserver.From(ctx).ForResource(ctx, corev1.SchemeGroupVersion.WithResource(resource)).Registry.(rest.Getter)
	}
	accounts, err := a.accounts(tables{}, getter("pods"), getter("secrets"), getter("nodes"))
	if err != nil {
		return nil, err
	}
	return accounts.Token, nil
}

// tokenIssuer signs with the key of whichever cluster a context is of.
type tokenIssuer struct{}

func (tokenIssuer) GenerateToken(ctx context.Context, claims *jwt.Claims, private any) (string, error) {
	keys, err := authenticationOf(ctx).keys(ctx)
	if err != nil {
		return "", err
	}
	return keys.signer.GenerateToken(ctx, claims, private)
}

// tokenReviews gives the authenticator the review's context, which upstream leaves out.
func tokenReviews(ctx context.Context) (rest.Storage, error) {
	a := authenticationOf(ctx)
	return tokenreview.NewREST(authenticator.RequestFunc(func(req *http.Request) (*authenticator.Response, bool, error) {
		audiences, _ := authenticator.AudiencesFrom(req.Context())
		return a.AuthenticateRequest(req.WithContext(authenticator.WithAudiences(ctx, audiences)))
	}), a.Audiences), nil
}

// boundObjects reads the objects that a token is valid for as long as they exist.
type boundObjects struct{}

func (boundObjects) GetServiceAccount(ctx context.Context, namespace, name string) (*corev1.ServiceAccount, error) {
	return bound[*corev1.ServiceAccount](ctx, corev1.Resource("serviceaccounts"), namespace, name)
}

func (boundObjects) GetPod(ctx context.Context, namespace, name string) (*corev1.Pod, error) {
	return bound[*corev1.Pod](ctx, corev1.Resource("pods"), namespace, name)
}

func (boundObjects) GetSecret(ctx context.Context, namespace, name string) (*corev1.Secret, error) {
	return bound[*corev1.Secret](ctx, corev1.Resource("secrets"), namespace, name)
}

func (boundObjects) GetNode(ctx context.Context, name string) (*corev1.Node, error) {
	return bound[*corev1.Node](ctx, corev1.Resource("nodes"), "", name)
}

func (boundObjects) GetValidatingWebhookConfiguration(ctx context.Context, name string) (*admissionregistrationv1.ValidatingWebhookConfiguration, error) {
	return bound[*admissionregistrationv1.ValidatingWebhookConfiguration](ctx, admissionregistrationv1.Resource("validatingwebhookconfigurations"), "", name)
}

func (boundObjects) GetMutatingWebhookConfiguration(ctx context.Context, name string) (*admissionregistrationv1.MutatingWebhookConfiguration, error) {
	return bound[*admissionregistrationv1.MutatingWebhookConfiguration](ctx, admissionregistrationv1.Resource("mutatingwebhookconfigurations"), "", name)
}

func bound[T runtime.Object](ctx context.Context, resource schema.GroupResource, namespace, name string) (T, error) {
	return live.Find[T](store.From(ctx), tableOf(resource.Group, resource.Resource), resource, namespace, name)
}
