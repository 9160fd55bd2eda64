package dropin

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/cert"
	"k8s.io/client-go/util/keyutil"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

// authority takes the place of envtest's own, which signs no certificate that has expired.
type authority struct {
	t           *testing.T
	key         *ecdsa.PrivateKey
	certificate *x509.Certificate
}

func newKey(t *testing.T) *ecdsa.PrivateKey {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(t, err)
	return key
}

func newAuthority(t *testing.T) authority {
	key := newKey(t)
	certificate, err := cert.NewSelfSignedCACert(cert.Config{CommonName: "clients"}, key)
	require.NoError(t, err)
	return authority{t, key, certificate}
}

func (a authority) sign(user envtest.User, life time.Duration) rest.TLSClientConfig {
	key := newKey(a.t)
	signed, err := x509.CreateCertificate(rand.Reader, &x509.Certificate{
		Subject:   pkix.Name{CommonName: user.Name, Organization: user.Groups},
		NotBefore: time.Now().Add(-2 * time.Hour), NotAfter: time.Now().Add(life), ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth},
	}, a.certificate, key.Public(), a.key)
	require.NoError(a.t, err)
	keyData, err := keyutil.MarshalPrivateKeyToPEM(key)
	require.NoError(a.t, err)
	return rest.TLSClientConfig{CertData: pem.EncodeToMemory(&pem.Block{Type: cert.CertificateBlockType, Bytes: signed}), KeyData: keyData}
}

func (a authority) Configure(dir string, args *envtest.Arguments) error {
	path := filepath.Join(dir, "clients.crt")
	args.Set("client-ca-file", path)
	return os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: cert.CertificateBlockType, Bytes: a.certificate.Raw}), 0o600)
}

func (a authority) AddUser(user envtest.User, base *rest.Config) (*rest.Config, error) {
	config := rest.CopyConfig(base)
	config.TLSClientConfig = a.sign(user, time.Hour)
	return config, nil
}

func (authority) Start() error { return nil }
func (authority) Stop() error  { return nil }
