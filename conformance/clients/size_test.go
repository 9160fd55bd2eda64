package clients

import (
	"fmt"
	"net/http"
	"sort"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

const (
	requestLimit = 3 << 20
	objectLimit  = 3 << 19
	// slack is for the numbers that etcd sends with an object, whose lengths vary.
	slack = 4
)

func TestRequestLimit(t *testing.T) {
	eachKind(t, "long-requests", func(t *testing.T, c collection) {
		padded := func(c call, size int) call {
			c.body += strings.Repeat(" ", size-len(c.body))
			return c
		}
		agree(t, http.StatusRequestEntityTooLarge, padded(c.create("one", ""), requestLimit+1))
		agree(t, http.StatusCreated, padded(c.create("one", ""), requestLimit))
		agree(t, http.StatusRequestEntityTooLarge, padded(put(c.path+"/one", c.object("one", "")), requestLimit+1))
		agree(t, http.StatusRequestEntityTooLarge, padded(c.label("one", "team: a"), requestLimit+1))
		agree(t, http.StatusOK, padded(c.label("one", "team: a"), requestLimit))
		agree(t, http.StatusRequestEntityTooLarge, padded(withBody(http.MethodDelete, c.path+"/one", "{}"), requestLimit+1))
	})
}

// filled returns an object that takes about size bytes when it is stored.
func (c collection) filled(name, version string, size int) string {
	head := fmt.Sprintf(`{"apiVersion": %q, "kind": %q, "metadata": {"name": %q, "resourceVersion": %q}`, c.apiVersion, c.kind, name, version)
	if c.kind == "Widget" {
		return head + `, "spec": {"filler": "` + strings.Repeat("x", size) + `"}}`
	}
	// A ConfigMap's values may add up to 1 MiB, but its keys are not counted.
	const keys, storedKey = 2500, 258
	var data strings.Builder
	for i := range keys {
		fmt.Fprintf(&data, `"%0250d": "", `, i)
	}
	return head + `, "data": {` + data.String() + `"filler": "` + strings.Repeat("x", size-keys*storedKey) + `"}}`
}

func TestObjectLimit(t *testing.T) {
	eachKind(t, "large-objects", func(t *testing.T, c collection) {
		create := func(s server, size int) answer {
			s.do(t, remove(c.path+"/new"))
			return s.do(t, post(c.path, c.filled("new", "", size)))
		}
		update := func(s server, size int) answer {
			s.do(t, remove(c.path+"/old"))
			version := s.must(t, c.create("old", "")).listMeta(t).ResourceVersion
			return s.do(t, put(c.path+"/old", c.filled("old", version, size)))
		}
		for name, write := range map[string]func(server, int) answer{"create": create, "update": update} {
			t.Run(name, func(t *testing.T) {
				// The subject says where the limit is, and the real server must agree on both sides of it.
				const span = 512
				steps := sort.Search(span/slack, func(n int) bool { return write(subject, objectLimit-span+n*slack).Code >= http.StatusBadRequest })
				limit := objectLimit - span + steps*slack
				under := onBoth(t, func(s server) []any { return write(s, limit-2*slack).compared() })
				over := onBoth(t, func(s server) []any { return write(s, limit+slack).compared() })
				require.Less(t, under[0], http.StatusBadRequest)
				require.GreaterOrEqual(t, over[0], http.StatusBadRequest)
			})
		}
		if c.kind == "Widget" {
			// Past 2 MiB it is etcd's client that refuses.
			agree(t, http.StatusInternalServerError, post(c.path, c.filled("huge", "", 5<<19)))
		} else {
			agree(t, http.StatusUnprocessableEntity, post(c.path, c.filled("huge", "", 2<<20)))
		}
	})
}
