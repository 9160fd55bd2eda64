package intree

import (
	"net/http"
	"strconv"
	"time"

	"k8s.io/apiserver/pkg/authentication/authenticator"
	"k8s.io/apiserver/pkg/authentication/request/x509"

	"github.com/admitsim/admitsim/internal/memo"
)

// ClientCertificates authenticates the users whose certificates the authorities in a file have signed.
// To verify a chain costs as much as to serve a request. Its dates are whole seconds, so that is done
// once in each second.
func ClientCertificates(authorities string) (authenticator.Request, error) {
	options, err := x509.NewStaticVerifierFromFile(authorities)
	if err != nil {
		return nil, err
	}
	verifier := x509.NewDynamic(options, x509.CommonNameUserConversion)
	verified := memo.NewCache[*authenticator.Response](1 << 20)
	return authenticator.RequestFunc(func(req *http.Request) (*authenticator.Response, bool, error) {
		if req.TLS == nil {
			return nil, false, nil
		}
		key := [][]byte{strconv.AppendInt(nil, time.Now().Unix(), 10)}
		for _, certificate := range req.TLS.PeerCertificates {
			key = append(key, certificate.Raw)
		}
		response, err := verified.Get(memo.KeyOf(key...), 0, func() (*authenticator.Response, error) {
			response, _, err := verifier.AuthenticateRequest(req)
			return response, err
		})
		return response, response != nil, err
	}), nil
}
