package kubectl

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
)

func widget(name, spec string) string {
	return fmt.Sprintf("apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: %s}\nspec: {%s}", name, spec)
}

func deployment(name, containers string) string {
	return fmt.Sprintf(`
apiVersion: apps/v1
kind: Deployment
metadata: {name: %s}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [%s]}`, name, containers)
}

func TestKubectl(t *testing.T) {
	k := newSession(t)
	k.run(t, "apply -f testdata/crd.yaml")
	k.run(t, "wait --for=condition=Established crd/widgets.example.com")

	t.Run("client-side apply", func(t *testing.T) {
		assert.Equal(t, "widget.example.com/client created\ndeployment.apps/client created",
			k.run(t, "apply -f -", widget("client", "colour: red"), deployment("client", "{name: a, image: a}, {name: b, image: b}")))
		assert.Equal(t, "widget.example.com/client unchanged\ndeployment.apps/client configured",
			k.run(t, "apply -f -", widget("client", "colour: red"), deployment("client", "{name: b, image: c}")))
		assert.Equal(t, "c", k.run(t, "get deployment client -o jsonpath={..image}"))

		assert.Equal(t, `The Widget "huge" is invalid: spec: Invalid value: too large`, k.exits(t, 1, "apply -f -", widget("huge", "size: 100")))
		assert.Contains(t, k.exits(t, 1, "apply -f -", widget("misspelt", "color: red")), `strict decoding error: unknown field "spec.color"`)
		assert.Contains(t, k.exits(t, 1, "apply -f -", deployment("empty", "")), "spec.template.spec.containers: Required value")
	})

	t.Run("server-side apply", func(t *testing.T) {
		assert.Equal(t, "widget.example.com/server serverside-applied\ndeployment.apps/server serverside-applied",
			k.run(t, "apply --server-side -f -", widget("server", "colour: red"), deployment("server", "{name: a, image: a}")))
		const other = "apply --server-side --field-manager other -f -"
		assert.Contains(t, k.exits(t, 1, other, widget("server", "colour: blue")), `Apply failed with 1 conflict: conflict with "kubectl": .spec.colour`)
		k.run(t, other+" --force-conflicts", widget("server", "colour: blue"))
		assert.Equal(t, "blue", k.run(t, "get widget server -o jsonpath={.spec.colour}"))
	})

	t.Run("diff", func(t *testing.T) {
		k.run(t, "apply -f -", widget("compared", "colour: red"))
		assert.Empty(t, k.run(t, "diff -f -", widget("compared", "colour: red")))
		assert.Contains(t, k.exits(t, 1, "diff -f -", widget("compared", "colour: blue")), "-  colour: red\n+  colour: blue\n")
		assert.Equal(t, "red", k.run(t, "get widget compared -o jsonpath={.spec.colour}"))
	})

	t.Run("get", func(t *testing.T) {
		k.run(t, "create namespace listed")
		k.run(t, "create -n listed -f -", widget("one", "colour: red"), widget("two", "colour: blue, size: 2"), deployment("web", "{name: a, image: a}"))
		assert.Equal(t, "NAME   COLOUR   SIZE\none    red      1\ntwo    blue     2", k.run(t, "get wd -n listed --chunk-size 1"))
		assert.Regexp(t, `^NAME +READY +UP-TO-DATE +AVAILABLE +AGE\nweb +0/1 +0 +0 +\w+$`, k.run(t, "get deploy -n listed"))
		assert.Regexp(t, `Replicas: +1 desired`, k.run(t, "describe deploy web -n listed"))
	})

	t.Run("get -w", func(t *testing.T) {
		k.run(t, "create namespace watched")
		k.run(t, "create -n watched -f -", widget("one", "colour: red"))
		next := k.follow(t, "get widgets -n watched -w --output-watch-events")
		assert.Equal(t, []string{"EVENT", "NAME", "COLOUR", "SIZE"}, next())
		assert.Equal(t, []string{"ADDED", "one", "red", "1"}, next())
		k.run(t, "replace -n watched -f -", widget("one", "colour: blue"))
		assert.Equal(t, []string{"MODIFIED", "one", "blue", "1"}, next())
		k.run(t, "delete -n watched widget one")
		assert.Equal(t, []string{"DELETED", "one", "blue", "1"}, next())
	})

	t.Run("explain", func(t *testing.T) {
		for _, format := range []string{"plaintext", "plaintext-openapiv2"} {
			assert.Regexp(t, `(?s)FIELD: +colour <string>.*The colour of the paint\.`, k.run(t, "explain widget.spec.colour -o "+format))
			assert.Regexp(t, `(?s)FIELD: +image <string>.*Container image name`, k.run(t, "explain pod.spec.containers.image -o "+format))
		}
	})

	t.Run("scale", func(t *testing.T) {
		k.run(t, "create -f -", widget("scaled", ""), deployment("scaled", "{name: a, image: a}"))
		k.run(t, "scale --replicas 3 widget/scaled deployment/scaled")
		k.run(t, "scale --current-replicas 3 --replicas 4 widget/scaled")
		assert.Equal(t, "4", k.run(t, "get widget scaled -o jsonpath={.spec.size}"))
		assert.Equal(t, "3", k.run(t, "get deployment scaled -o jsonpath={.spec.replicas}"))
		assert.Contains(t, k.exits(t, 1, "scale --replicas 100 widget/scaled"), "too large")
	})

	t.Run("patch", func(t *testing.T) {
		k.run(t, "create -f -", widget("patched", ""), deployment("patched", "{name: a, image: a}"))
		k.run(t, `patch widget patched --type merge -p {"spec":{"colour":"red"}}`)
		assert.Equal(t, `{"colour":"red","size":2}`,
			k.run(t, `patch widget patched --type json -p [{"op":"replace","path":"/spec/size","value":2}] -o jsonpath={.spec}`))
		assert.Equal(t, "b a",
			k.run(t, `patch deployment patched -p {"spec":{"template":{"spec":{"containers":[{"name":"b","image":"b"}]}}}} -o jsonpath={.spec..image}`))
		assert.Contains(t, k.exits(t, 1, `patch widget patched -p {"spec":{"size":3}}`), "application/strategic-merge-patch+json is not supported")
	})

	t.Run("wait", func(t *testing.T) {
		k.run(t, "create -f -", widget("awaited", ""))
		const wait = "wait widget/awaited --for=jsonpath={.status.size}=1 --timeout "
		waiting := k.follow(t, wait+"1m")
		assert.Contains(t, k.exits(t, 1, wait+"1s"), "timed out waiting for the condition")
		k.run(t, `patch widget awaited --subresource status --type merge -p {"status":{"size":1}}`)
		assert.Equal(t, []string{"widget.example.com/awaited", "condition", "met"}, waiting())
	})

	t.Run("auth can-i", func(t *testing.T) {
		assert.Equal(t, "yes", k.run(t, "auth can-i delete widgets"))
		assert.Equal(t, "no", k.exits(t, 1, "auth can-i list widgets --as ann"))
		k.run(t, "create role reader --verb list --resource widgets")
		k.run(t, "create rolebinding reader --role reader --user ann")
		assert.Equal(t, "yes", k.run(t, "auth can-i list widgets --as ann"))
		assert.Regexp(t, `widgets.example.com +\[\] +\[\] +\[list\]`, k.run(t, "auth can-i --list --as ann"))
		assert.Contains(t, k.exits(t, 1, "delete widget any --as ann"), `User "ann" cannot delete resource "widgets"`)
	})

	t.Run("delete", func(t *testing.T) {
		k.run(t, "create -f -", widget("deleted", ""), widget("left", ""))
		assert.Equal(t, `widget.example.com "deleted" deleted from default namespace`, k.run(t, "delete widget deleted"))
		assert.Equal(t, `Error from server (NotFound): widgets.example.com "deleted" not found`, k.exits(t, 1, "get widget deleted"))

		k.run(t, "delete -f testdata/crd.yaml")
		k.run(t, "create -f testdata/crd.yaml")
		assert.Equal(t, "No resources found", k.run(t, "get widgets -A"))
	})
}
