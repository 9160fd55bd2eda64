package pipelinetest_test

import (
	"maps"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/admitsim/admitsim/pipeline"
	pt "github.com/admitsim/admitsim/pipeline/pipelinetest"
)

type App struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              AppSpec `json:"spec"`
}

type AppSpec struct {
	Name     string           `json:"name,omitempty"`
	Replicas int32            `json:"replicas,omitempty"`
	Tier     string           `json:"tier,omitempty"`
	Image    *string          `json:"image,omitempty"`
	Limits   map[string]int64 `json:"limits"`
}

func (a *App) DeepCopyObject() runtime.Object {
	copied := *a
	copied.Spec.Limits = maps.Clone(a.Spec.Limits)
	return &copied
}

func typedApp() *App {
	return &App{metav1.TypeMeta{APIVersion: "example.com/v1", Kind: "App"}, metav1.ObjectMeta{Name: "web"}, AppSpec{Name: "web", Replicas: 2}}
}

func TestATypedTable(t *testing.T) {
	base := typedApp()
	base.Spec.Limits = map[string]int64{"cpu": 1}
	create := func(edit func(*App)) pipeline.Request { return pipeline.Create(pipeline.Edited(base, edit)) }
	pt.Run(t, apps(t), []pt.Case{
		{Name: "edited", Request: create(func(a *App) { a.Spec.Limits["cpu"] = 2 }), Want: pt.Allowed(pt.Field("spec.limits.cpu", 2))},
		{Name: "as it is", Request: create(nil), Want: pt.Allowed(pt.Field("spec.limits.cpu", 1))},
		{Name: "one of two reasons", Request: create(func(a *App) { a.Spec.Name, a.Spec.Replicas = "Web", 101 }),
			Want: pt.Denied(pt.MessageContaining(`App.example.com "web" is invalid`, "spec.replicas: Invalid value: 101"))},
	})

	_, err := apps(t).Admit(t.Context(), pipeline.Create(pipeline.Edited((*App)(nil), func(a *App) { a.Name = "web" })))
	assert.ErrorContains(t, err, "the object is nil")
}

func TestMessageContainingNeedsEachText(t *testing.T) {
	result := pt.Admit(t, apps(t), create("{name: web, tier: gold}"))
	assert.ErrorContains(t, pt.Denied(pt.MessageContaining("gold", "silver")).Check(result), `which lacks "silver"`)
	assert.ErrorContains(t, pt.Denied(pt.MessageContaining()).Check(result), "mistake in the test")
	assert.ErrorContains(t, pt.Denied(pt.MessageContaining("gold", "")).Check(result), "mistake in the test")
	assert.ErrorContains(t, pt.Allowed(pt.MessageContaining("gold")).Check(result), "mistake in the test")
}

func TestFailuresOfTypedCases(t *testing.T) {
	create := func(edit func(*App)) pipeline.Request { return pipeline.Create(pipeline.Edited(typedApp(), edit)) }
	noReplicas, gold := create(func(a *App) { a.Spec.Replicas = 0 }), create(func(a *App) { a.Spec.Tier = "gold" })
	for _, c := range []pt.Case{
		{Name: "typed zero at the field", Request: noReplicas, Want: pt.Denied(pt.At("spec.replicas"))},
		{Name: "typed zero in the text", Request: noReplicas, Want: pt.Denied(pt.MessageContaining("spec.replicas: Invalid value: 0"))},
		{Name: "typed zero near the field", Request: create(func(a *App) { a.Spec.Tier, a.Spec.Replicas = "gold", 0 }), Want: pt.Allowed()},
		{Name: "typed zero is required", Request: create(func(a *App) { a.Spec.Name = "" }), Want: pt.Denied(pt.Containing("should match"))},
		{Name: "typed nil pointer", Request: create(nil), Want: pt.Denied(pt.At("spec.image"))},
		{Name: "typed letter case", Request: gold, Want: pt.Denied(pt.MessageContaining("Gold needs"))},
		{Name: "typed letter case of a value", Request: create(nil), Want: pt.Allowed(pt.Field("spec.name", "Web"))},
	} {
		t.Run(c.Name, func(t *testing.T) {
			err := c.Want.Check(pt.Admit(t, apps(t), c.Request))
			require.Error(t, err)
			assertText(t, "failures/"+c.Name, err.Error()+"\n")
		})
	}
}
