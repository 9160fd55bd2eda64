package trace

import (
	"slices"

	"k8s.io/apiserver/pkg/endpoints/request"
)

// IsConnect reports whether a request is for a connection to a pod, a service or a node.
func IsConnect(info *request.RequestInfo) bool {
	return info.APIGroup == "" && slices.Contains([]string{"attach", "exec", "portforward", "proxy"}, info.Subresource)
}
