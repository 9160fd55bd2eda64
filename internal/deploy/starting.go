package deploy

import (
	"net/http"

	corev1 "k8s.io/api/core/v1"

	"github.com/admitsim/admitsim/internal/apiserver/admission/webhooks"
	"github.com/admitsim/admitsim/internal/apiserver/live"
	"github.com/admitsim/admitsim/internal/deploy/object"
)

// notRunning stands for a Service that has no endpoints yet.
var notRunning = http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/plain")
	w.WriteHeader(http.StatusInternalServerError)                                             // the server quotes the text of this code
	_, _ = w.Write([]byte("its Service is new in this deployment, so no Pod can answer yet")) // it is written to memory
})

// WhileStarting lets each call fail that goes to a webhook which nobody serves, and whose Service the inputs bring.
func (d *deployment) WhileStarting(send func() error) error {
	services, unserved := live.TableOf(corev1.Resource("services")), d.unserved()
	isNew := map[string]bool{}
	for _, o := range d.inputs {
		if key := services.Key(o.Home, o.Name); o.Is(object.ServiceKind) {
			isNew[key] = d.server.DB().Get(key) == nil
		}
	}
	for _, o := range d.inputs {
		if o.Role() != object.WebhookSet {
			continue
		}
		list, _ := o.Object().Object["webhooks"].([]any)
		for _, item := range list {
			webhook, _ := item.(map[string]any)
			name := object.Text(webhook, "name")
			if unserved[name] && isNew[services.Key(object.Text(webhook, "clientConfig", "service", "namespace"), object.Text(webhook, "clientConfig", "service", "name"))] {
				d.server.Reroute(func(routes webhooks.Routes) webhooks.Routes {
					return routes.With(name, webhooks.Route{Handler: notRunning})
				})
			}
		}
	}
	defer d.restoreRoutes()
	return send()
}
