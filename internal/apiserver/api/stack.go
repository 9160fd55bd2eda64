package api

import (
	goruntime "runtime"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// roomyCreater is the first thing that a create calls on the new goroutine that upstream gives it.
// The stack is nearly empty there, so it is cheap to grow. Left alone it would be copied several times.
type roomyCreater struct{ runtime.ObjectCreater }

func (c roomyCreater) New(kind schema.GroupVersionKind) (runtime.Object, error) {
	growStack()
	return c.ObjectCreater.New(kind)
}

//go:noinline
func growStack() {
	var room [24 << 10]byte
	goruntime.KeepAlive(&room)
}
