package api

import (
	"context"
	"net/http"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/registry/rest"

	"github.com/admitsim/admitsim/internal/trace"
)

// noKubelet stops a connection once it has been admitted.
type noKubelet struct{ rest.Connecter }

func (noKubelet) Connect(ctx context.Context, _ string, _ runtime.Object, responder rest.Responder) (http.Handler, error) {
	if j := trace.From(ctx); !j.Direct {
		return nil, j.Abandon(trace.Unsupported("the request was admitted, but there is no kubelet or pod to connect to; " +
			"pipeline.Connect tests its admission alone"))
	}
	return http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		responder.Object(http.StatusOK, &metav1.Status{Status: metav1.StatusSuccess, Code: http.StatusOK})
	}), nil
}
