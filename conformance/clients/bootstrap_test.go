package clients

import (
	"net/http"
	"testing"
)

func TestTheServersOwnObjects(t *testing.T) {
	const bootstrapped = "?labelSelector=kubernetes.io/bootstrapping"
	for _, path := range []string{
		"/api/v1/namespaces/default", "/api/v1/namespaces/kube-system", "/api/v1/namespaces/kube-public", "/api/v1/namespaces/kube-node-lease",
		"/apis/scheduling.k8s.io/v1/priorityclasses",
		rbac + "/clusterroles" + bootstrapped, rbac + "/clusterrolebindings" + bootstrapped,
		rbac + "/roles" + bootstrapped, rbac + "/rolebindings" + bootstrapped,
	} {
		agree(t, http.StatusOK, get(path))
	}
	// Controllers inside a real server write these, and their status.
	for _, path := range []string{
		"/apis/networking.k8s.io/v1/servicecidrs",
		"/apis/flowcontrol.apiserver.k8s.io/v1/flowschemas", "/apis/flowcontrol.apiserver.k8s.io/v1/prioritylevelconfigurations",
	} {
		agreeBut(t, http.StatusOK, get(path), func(list any) {
			for _, item := range field[[]any](list, "items") {
				delete(field[map[string]any](item), "status")
				delete(field[map[string]any](item, "metadata"), "managedFields")
			}
		})
	}
	agreeBut(t, http.StatusOK, get("/api/v1/namespaces/default/services/kubernetes"), func(service any) {
		for _, port := range field[[]any](service, "spec", "ports") {
			delete(field[map[string]any](port), "targetPort") // where the server listens
		}
	})
}
