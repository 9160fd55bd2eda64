package apiserver

import (
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// Each bubble of testing/synctest has a clock of its own. What the whole process shares
// must not carry the time of whichever test happened to make it.

// processStart is when the server's own objects count as created.
var processStart = time.Now()

func backdate(obj runtime.Object) {
	accessor, _ := meta.Accessor(obj)
	created := metav1.NewTime(processStart)
	accessor.SetCreationTimestamp(created)
	managed := accessor.GetManagedFields()
	for i := range managed {
		managed[i].Time = &created
	}
	accessor.SetManagedFields(managed)
}

// thisHour belongs in the key of a cached object that was stamped with the current time.
func thisHour() []byte { return time.Now().UTC().AppendFormat(nil, "2006-01-02T15") }
