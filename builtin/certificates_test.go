package builtin_test

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/client-go/util/cert"

	"github.com/admitsim/admitsim/internal/apiserver/kinds/intree"
)

func TestACertificateThatWasAcceptedStillExpires(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		selfSigned := func() *x509.Certificate {
			public, private, err := ed25519.GenerateKey(rand.Reader)
			require.NoError(t, err)
			template := &x509.Certificate{Subject: pkix.Name{CommonName: "robot"}, NotBefore: time.Now(), NotAfter: time.Now().Add(time.Minute)}
			raw, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
			require.NoError(t, err)
			certificate, err := x509.ParseCertificate(raw)
			require.NoError(t, err)
			return certificate
		}
		own, foreign, file := selfSigned(), selfSigned(), filepath.Join(t.TempDir(), "ca.pem")
		text, err := cert.EncodeCertificates(own)
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(file, text, 0o600))
		users, err := intree.ClientCertificates(file)
		require.NoError(t, err)
		show := func(chain ...*x509.Certificate) (bool, error) {
			_, known, err := users.AuthenticateRequest(&http.Request{TLS: &tls.ConnectionState{PeerCertificates: chain}})
			return known, err
		}

		known, err := show(own)
		require.NoError(t, err)
		assert.True(t, known)
		known, err = show()
		require.NoError(t, err)
		assert.False(t, known)
		_, err = show(foreign)
		require.ErrorContains(t, err, "unknown authority")
		time.Sleep(time.Minute + time.Second)
		_, err = show(own)
		require.ErrorContains(t, err, "expired")
	})
}
