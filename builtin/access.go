package builtin

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"k8s.io/apiserver/pkg/authentication/token/tokenfile"
	"k8s.io/client-go/util/keyutil"
	"k8s.io/kubernetes/pkg/kubeapiserver/authorizer/modes"
	"k8s.io/kubernetes/pkg/serviceaccount"

	"github.com/admitsim/admitsim/internal/apiserver/kinds/intree"
	"github.com/admitsim/admitsim/internal/apiserver/settings"
	"github.com/admitsim/admitsim/pipeline"
)

// Access says who may use a cluster. Each field stands for the kube-apiserver flag
// that its comment names. The zero value accepts only the cluster's own
// ServiceAccount tokens, under RBAC.
type Access struct {
	// AuthorizationModes is --authorization-mode: RBAC, AlwaysAllow or Node. With Node, a
	// kubelet's request that no role allows cannot be judged.
	AuthorizationModes []string
	// Anonymous is --anonymous-auth. As on a server, AlwaysAllow switches it off.
	Anonymous bool
	// ClientCAFile is --client-ca-file. The TLS server must ask for client certificates.
	ClientCAFile string
	// TokenFile is --token-auth-file.
	TokenFile string

	// Issuers is --service-account-issuer. The default is https://kubernetes.default.svc.
	Issuers []string
	// Audiences is --api-audiences. The default is the issuers.
	Audiences []string
	// SigningKeyFile is --service-account-signing-key-file. Without one, each cluster makes a key.
	SigningKeyFile string
	// KeyFiles is --service-account-key-file. The default is the signing key.
	KeyFiles []string
	// MaxTokenExpiration is --service-account-max-token-expiration.
	MaxTokenExpiration time.Duration
}

// WithAccess makes the Handler of a Cluster authenticate each request as kube-apiserver
// does, so that it can stand behind a TLS server of your own. It implies [Kinds], and
// takes the place of [RBAC].
func WithAccess(a Access) pipeline.Option {
	for _, list := range []*[]string{&a.AuthorizationModes, &a.Issuers, &a.Audiences, &a.KeyFiles} {
		*list = slices.Clone(*list)
	}
	if len(a.AuthorizationModes) == 0 {
		a.AuthorizationModes = []string{modes.ModeRBAC}
	}
	if len(a.Issuers) == 0 {
		a.Issuers = []string{intree.DefaultIssuer}
	}
	if len(a.Audiences) == 0 {
		a.Audiences = a.Issuers
	}
	return pipeline.Option(settings.New(a.configure))
}

func (a Access) configure(s *settings.Settings) error {
	if err := settings.Apply(settings.Option(RBAC()), s); err != nil {
		return err
	}
	authentication := &intree.Authentication{
		Anonymous: a.Anonymous && !slices.Contains(a.AuthorizationModes, modes.ModeAlwaysAllow),
		Issuers:   a.Issuers, Audiences: a.Audiences, MaxExpiration: a.MaxTokenExpiration,
	}
	var err error
	s.RBAC, s.Roles, err = intree.AuthorizerFor(a.AuthorizationModes)
	s.Authenticator, s.DemandCredentials = authentication, true
	if a.MaxTokenExpiration != 0 && a.MaxTokenExpiration < time.Hour {
		err = errors.Join(err, fmt.Errorf("the longest life of a token must be at least an hour, and is %s", a.MaxTokenExpiration))
	}
	return errors.Join(err, a.readUsers(authentication), a.readKeys(authentication))
}

func (a Access) readUsers(into *intree.Authentication) error {
	if a.ClientCAFile != "" {
		var err error
		if into.Certificates, err = intree.ClientCertificates(a.ClientCAFile); err != nil {
			return fmt.Errorf("reading the client CA: %w", err)
		}
	}
	if a.TokenFile != "" {
		tokens, err := tokenfile.NewCSV(a.TokenFile)
		if err != nil {
			return fmt.Errorf("reading the token file %s: %w", a.TokenFile, err)
		}
		into.StaticTokens = tokens
	}
	return nil
}

func (a Access) readKeys(into *intree.Authentication) error {
	for _, file := range a.KeyFiles {
		keys, err := keyutil.PublicKeysFromFile(file)
		if err != nil {
			return fmt.Errorf("reading the keys that verify tokens: %w", err)
		}
		into.PublicKeys = append(into.PublicKeys, keys...)
	}
	if a.SigningKeyFile == "" {
		return nil
	}
	key, err := keyutil.PrivateKeyFromFile(a.SigningKeyFile)
	if err != nil {
		return fmt.Errorf("reading the key that signs tokens: %w", err)
	}
	if _, err := serviceaccount.JWTTokenGenerator(a.Issuers[0], key); err != nil {
		return fmt.Errorf("%s cannot sign tokens: %w", a.SigningKeyFile, err)
	}
	if into.SigningKey = key; len(a.KeyFiles) == 0 {
		into.PublicKeys = []any{key}
	}
	return nil
}
