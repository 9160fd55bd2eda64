package intree

import (
	"cmp"
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"net/http"
	"time"

	"k8s.io/apiserver/pkg/authentication/authenticator"
	"k8s.io/apiserver/pkg/authentication/group"
	"k8s.io/apiserver/pkg/authentication/request/anonymous"
	"k8s.io/apiserver/pkg/authentication/request/bearertoken"
	"k8s.io/apiserver/pkg/authentication/request/union"
	"k8s.io/apiserver/pkg/authentication/token/tokenfile"
	tokenunion "k8s.io/apiserver/pkg/authentication/token/union"
	"k8s.io/kubernetes/pkg/serviceaccount"

	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/internal/memo"
)

// DefaultIssuer is that of a cluster which names none, and also its audience.
const DefaultIssuer = "https://kubernetes.default.svc"

// Authentication is upstream's authenticators in kube-apiserver's order, without its
// cache of tokens. It finds the cluster in the request's context.
type Authentication struct {
	// Certificates and StaticTokens may be nil.
	Certificates authenticator.Request
	StaticTokens authenticator.Token
	Anonymous    bool

	// Issuers are those that are accepted. The first signs.
	Issuers   []string
	Audiences authenticator.Audiences
	// SigningKey is nil if each cluster makes its own.
	SigningKey any
	// PublicKeys verify tokens. A key that the cluster made is added to them.
	PublicKeys    []any
	MaxExpiration time.Duration

	// shared holds the keys of the clusters that last for one verdict, so that a token
	// from one verdict can be reviewed in the next.
	shared memo.Slots
}

// OwnTokens accepts the ServiceAccount tokens that a cluster issued, and nothing else.
var OwnTokens = &Authentication{Issuers: []string{DefaultIssuer}, Audiences: authenticator.Audiences{DefaultIssuer}}

func authenticationOf(ctx context.Context) *Authentication {
	a, _ := apiserver.From(ctx).Authenticator().(*Authentication)
	return cmp.Or(a, OwnTokens)
}

// AuthenticateRequest implements authenticator.Request.
func (a *Authentication) AuthenticateRequest(req *http.Request) (*authenticator.Response, bool, error) {
	ctx := req.Context()
	keys, err := a.keys(ctx)
	if err != nil {
		return nil, false, err
	}
	if _, isReview := authenticator.AudiencesFrom(ctx); !isReview {
		req = req.WithContext(authenticator.WithAudiences(ctx, a.Audiences))
	}
	return keys.authenticator.AuthenticateRequest(req)
}

// keys are what a cluster signs and verifies with.
type keys struct {
	signer        serviceaccount.TokenGenerator
	authenticator authenticator.Request
}

// keys makes them on first use, since most clusters never see a token.
func (a *Authentication) keys(ctx context.Context) (keys, error) {
	return memo.Fill(cmp.Or(apiserver.From(ctx).Keys, &a.shared), a.newKeys)
}

func (a *Authentication) newKeys() (keys, error) {
	private, public := a.SigningKey, a.PublicKeys
	if private == nil {
		key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
		if err != nil {
			return keys{}, err
		}
		private, public = key, append([]any{key}, public...)
	}
	signer, err := serviceaccount.JWTTokenGenerator(a.Issuers[0], private)
	if err != nil {
		return keys{}, err
	}
	verifying, err := serviceaccount.StaticPublicKeysGetter(public)
	if err != nil {
		return keys{}, err
	}
	return keys{signer, a.chain(serviceaccount.JWTTokenAuthenticator(a.Issuers, verifying, a.Audiences, serviceaccount.NewValidator(boundObjects{})))}, nil
}

func (a *Authentication) chain(tokens authenticator.Token) authenticator.Request {
	if a.StaticTokens != nil {
		tokens = tokenunion.New(authenticator.WrapAudienceAgnosticToken(a.Audiences, a.StaticTokens), tokens)
	}
	var chain authenticator.Request = bearertoken.New(tokens)
	if a.Certificates != nil {
		chain = union.New(a.Certificates, chain)
	}
	chain = group.NewAuthenticatedGroupAdder(chain)
	if a.Anonymous {
		chain = union.NewFailOnError(chain, anonymous.NewAuthenticator(nil)) // bad credentials are not the same as none
	}
	// A server first looks for its own loopback token, and that refusal shows in a TokenReview's error.
	return union.New(bearertoken.New(tokenfile.New(nil)), chain)
}
