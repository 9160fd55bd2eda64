package intree

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"errors"
	"net/http"
	"strings"
	"sync"

	"gopkg.in/go-jose/go-jose.v2/jwt"
	"k8s.io/apiserver/pkg/authentication/authenticator"
	"k8s.io/kubernetes/pkg/serviceaccount"

	"github.com/admitsim/admitsim/internal/trace"
)

const issuer = "https://kubernetes.default.svc"

var audiences = authenticator.Audiences{issuer}

var signer = sync.OnceValues(func() (serviceaccount.TokenGenerator, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	return serviceaccount.JWTTokenGenerator(issuer, key)
})

// tokenIssuer answers TokenRequests with tokens that nothing accepts.
type tokenIssuer struct{}

func (tokenIssuer) GenerateToken(ctx context.Context, claims *jwt.Claims, private any) (string, error) {
	generator, err := signer()
	if err != nil {
		return "", err
	}
	return generator.GenerateToken(ctx, claims, private)
}

// noTokens answers TokenReviews. No static token is known, as in envtest.
type noTokens struct{}

func (noTokens) AuthenticateRequest(req *http.Request) (*authenticator.Response, bool, error) {
	if isJWT := strings.Count(req.Header.Get("Authorization"), ".") == 2; isJWT {
		return nil, false, trace.From(req.Context()).Abandon(trace.Unsupported(
			"ServiceAccount tokens are not verified; Cluster.RESTConfigFor acts as an account without one"))
	}
	return nil, false, errors.New("invalid bearer token")
}
