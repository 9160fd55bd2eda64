package intree

import (
	"crypto/ed25519"
	cryptorand "crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	nodev1 "k8s.io/api/node/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilerrors "k8s.io/apimachinery/pkg/util/errors"
	"k8s.io/apiserver/pkg/admission"
	requestx509 "k8s.io/apiserver/pkg/authentication/request/x509"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/util/cert"
	coreapi "k8s.io/kubernetes/pkg/apis/core"
	"k8s.io/kubernetes/plugin/pkg/admission/limitranger"
	"k8s.io/kubernetes/plugin/pkg/admission/runtimeclass"
)

func TestACertificateThatIsVerifiedOnceASecondGetsUpstreamsAnswer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(20, 5))
		var certificates []*x509.Certificate
		for i := range 6 {
			public, private, err := ed25519.GenerateKey(cryptorand.Reader)
			require.NoError(t, err)
			from := time.Now().Add(time.Duration(random.IntN(10)) * time.Second)
			template := &x509.Certificate{Subject: pkix.Name{CommonName: fmt.Sprint("robot-", i)}, NotBefore: from, NotAfter: from.Add(10 * time.Second)}
			raw, err := x509.CreateCertificate(cryptorand.Reader, template, template, public, private)
			require.NoError(t, err)
			certificate, err := x509.ParseCertificate(raw)
			require.NoError(t, err)
			certificates = append(certificates, certificate)
		}
		text, err := cert.EncodeCertificates(certificates[1:]...)
		require.NoError(t, err)
		file := filepath.Join(t.TempDir(), "ca.pem")
		require.NoError(t, os.WriteFile(file, text, 0o600))
		ours, err := ClientCertificates(file)
		require.NoError(t, err)
		options, err := requestx509.NewStaticVerifierFromFile(file)
		require.NoError(t, err)
		theirs, outcomes := requestx509.NewDynamic(options, requestx509.CommonNameUserConversion), map[bool]int{}
		for range 500 {
			time.Sleep(time.Duration(random.Int64N(int64(100 * time.Millisecond))))
			req := &http.Request{TLS: &tls.ConnectionState{PeerCertificates: certificates[random.IntN(6):][:1]}}
			want, wantKnown, wantErr := theirs.AuthenticateRequest(req)
			got, known, err := ours.AuthenticateRequest(req)
			require.Equal(t, []any{want, wantKnown, wantErr == nil}, []any{got, known, err == nil})
			outcomes[known]++
		}
		require.Greater(t, min(outcomes[true], outcomes[false]), 50)
	})
}

func TestLimitsThatAreCheckedOneByOneGiveUpstreamsErrors(t *testing.T) {
	random, theirs, refused := rand.New(rand.NewPCG(20, 6)), &limitranger.DefaultLimitRangerActions{}, 0
	amounts := func() (corev1.ResourceList, coreapi.ResourceList) {
		external, internal := corev1.ResourceList{}, coreapi.ResourceList{}
		for _, name := range []string{"cpu", "memory", "storage"} {
			if amount := *resource.NewQuantity(random.Int64N(5), resource.DecimalSI); random.IntN(3) == 0 {
				external[corev1.ResourceName(name)], internal[coreapi.ResourceName(name)] = amount, amount
			}
		}
		return external, internal
	}
	texts := func(err error) (all []string) {
		if aggregate, ok := err.(utilerrors.Aggregate); ok { //nolint:errorlint // upstream does not wrap it
			for _, err := range utilerrors.Flatten(aggregate).Errors() {
				all = append(all, err.Error())
			}
		}
		return all
	}
	for range 500 {
		limits, pod := &corev1.LimitRange{}, &coreapi.Pod{}
		for range random.IntN(3) {
			limit := corev1.LimitRangeItem{Type: []corev1.LimitType{corev1.LimitTypePod, corev1.LimitTypeContainer}[random.IntN(2)]}
			limit.Min, _ = amounts()
			limit.Max, _ = amounts()
			limit.MaxLimitRequestRatio, _ = amounts()
			limits.Spec.Limits = append(limits.Spec.Limits, limit)
		}
		for _, list := range []*[]coreapi.Container{&pod.Spec.Containers, &pod.Spec.Containers, &pod.Spec.InitContainers} {
			var c coreapi.Container
			_, c.Resources.Requests = amounts()
			_, c.Resources.Limits = amounts()
			*list = append(*list, c)
		}
		want := texts(theirs.ValidateLimit(limits, "pods", pod))
		require.ElementsMatch(t, want, texts(orderedLimits{theirs}.ValidateLimit(limits, "pods", pod)))
		refused += min(len(want), 1)
	}
	require.InDelta(t, 250, refused, 200)
}

func TestNodeSelectorsThatAreCheckedOneByOneGiveUpstreamsError(t *testing.T) {
	random, refused := rand.New(rand.NewPCG(20, 9)), 0
	selector := func() map[string]string {
		labels := map[string]string{}
		for range random.IntN(4) {
			labels[fmt.Sprint("k", random.IntN(4))] = fmt.Sprint(random.IntN(2))
		}
		return labels
	}
	for range 200 {
		factory, theirs := informers.NewSharedInformerFactory(nil, 0), runtimeclass.NewRuntimeClass()
		theirs.SetExternalKubeInformerFactory(factory)
		theirs.SetReadyFunc(func() bool { return true })
		class := &nodev1.RuntimeClass{ObjectMeta: metav1.ObjectMeta{Name: "a"}, Scheduling: &nodev1.Scheduling{NodeSelector: selector()}}
		require.NoError(t, factory.Node().V1().RuntimeClasses().Informer().GetStore().Add(class))
		written := &coreapi.Pod{Spec: coreapi.PodSpec{RuntimeClassName: &class.Name, NodeSelector: selector()}}
		outcome := func(plugin admission.MutationInterface) string {
			pod, core := written.DeepCopy(), corev1.SchemeGroupVersion
			err := plugin.Admit(t.Context(), admission.NewAttributesRecord(pod, nil, core.WithKind("Pod"), "a", "a", core.WithResource("pods"), "",
				admission.Create, nil, false, nil), nil)
			if err != nil {
				return err.Error()
			}
			return fmt.Sprint(pod.Spec.NodeSelector)
		}
		got := outcome(orderedRuntimeClass{theirs})
		for try := 0; got != outcome(theirs); try++ { // upstream goes in map order
			require.Less(t, try, 2000, "upstream never says %s", got)
		}
		refused += strings.Count(got, "conflict")
	}
	require.Greater(t, refused, 10)
}
