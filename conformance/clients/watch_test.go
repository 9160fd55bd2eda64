package clients

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer/protobuf"
	"k8s.io/apimachinery/pkg/runtime/serializer/streaming"
)

// A stream is an open watch.
type stream struct {
	contentType string
	decode      func(*metav1.WatchEvent) error
}

type event struct {
	Type   string
	Object any
}

// watch gives the server half a minute, so that a missing event fails the test. c has a query.
func (s server) watch(t *testing.T, c call) stream {
	t.Helper()
	c.path += "&watch=true&timeoutSeconds=30"
	resp := s.open(t, c)
	// A real server asks for patience while it fills the cache of a CRD that has changed.
	for tries := 0; s == genuine && resp.StatusCode == http.StatusTooManyRequests && tries < 30; tries++ {
		require.NoError(t, resp.Body.Close())
		time.Sleep(time.Second)
		resp = s.open(t, c)
	}
	t.Cleanup(func() { assert.NoError(t, resp.Body.Close()) })
	require.Equal(t, http.StatusOK, resp.StatusCode, c)
	contentType := resp.Header.Get("Content-Type")
	if !strings.HasPrefix(contentType, runtime.ContentTypeProtobuf) {
		decoder := json.NewDecoder(resp.Body)
		return stream{contentType, func(e *metav1.WatchEvent) error { return decoder.Decode(e) }}
	}
	frames := protobuf.LengthDelimitedFramer.NewFrameReader(resp.Body)
	info, _ := runtime.SerializerInfoForMediaType(codecs.SupportedMediaTypes(), runtime.ContentTypeProtobuf)
	decoder := streaming.NewDecoder(frames, info.StreamSerializer)
	return stream{contentType, func(e *metav1.WatchEvent) error {
		_, _, err := decoder.Decode(nil, e)
		return err
	}}
}

func (s stream) next(t *testing.T, count int) []event {
	t.Helper()
	events := make([]event, count)
	for i := range events {
		var e metav1.WatchEvent
		require.NoError(t, s.decode(&e), "after %v", summary(events[:i]))
		object := normalise(t, asJSON(t, s.contentType, e.Object.Raw))
		forgetAge(object)
		events[i] = event{e.Type, object}
	}
	return events
}

func summary(events []event) []string {
	var lines []string
	for _, e := range events {
		lines = append(lines, strings.TrimSpace(e.Type+" "+field[string](e.Object, "metadata", "name")))
	}
	return lines
}

func (s server) version(t *testing.T, c collection) string {
	t.Helper()
	return s.must(t, get(c.path)).listMeta(t).ResourceVersion
}

func TestWatchFromAVersion(t *testing.T) {
	eachKind(t, "watched", func(t *testing.T, c collection) {
		prepare(t, c.create("before", "team: a"))
		since := map[server]string{genuine: genuine.version(t, c), subject: subject.version(t, c)}
		prepare(t, c.create("one", "team: a"), c.create("two", "team: b"),
			c.label("one", "team: a"), c.label("one", "more: labels"), c.label("one", "team: b"), c.label("two", "team: a"),
			remove(c.path+"/one"), remove(c.path+"/two"))

		for query, want := range map[string][]string{
			"":                                   {"ADDED one", "ADDED two", "MODIFIED one", "MODIFIED one", "MODIFIED two", "DELETED one", "DELETED two"},
			"&labelSelector=team%3Da":            {"ADDED one", "MODIFIED one", "DELETED one", "ADDED two", "DELETED two"},
			"&fieldSelector=metadata.name%3Dtwo": {"ADDED two", "MODIFIED two", "DELETED two"},
		} {
			events := onBoth(t, func(s server) []event {
				return s.watch(t, get(c.path+"?resourceVersion="+since[s]+query)).next(t, len(want))
			})
			assert.Equal(t, want, summary(events), query)
		}

		mediaTypes := []string{asTable, asMetadata, asMetadataInProtobuf}
		if c.kind == "ConfigMap" {
			mediaTypes = append(mediaTypes, runtime.ContentTypeProtobuf)
		}
		for _, mediaType := range mediaTypes {
			t.Run(mediaType, func(t *testing.T) {
				onBoth(t, func(s server) []any {
					w := s.watch(t, get(c.path+"?resourceVersion="+since[s]).accepting(mediaType))
					return []any{w.contentType, w.next(t, 7)}
				})
			})
		}
	})
}

func TestWatchBySelectableField(t *testing.T) {
	c, _ := newNamespace(t, "selected")
	events := onBoth(t, func(s server) []event {
		s.must(t, c.create("first", "", "spec: {colour: red}"))
		w := s.watch(t, get(c.path+"?fieldSelector=spec.colour%3Dred"))
		initial := w.next(t, 1)
		s.must(t, c.create("second", "", "spec: {colour: blue}"))
		s.must(t, patch(c.path+"/second", "spec: {colour: red}"))
		s.must(t, patch(c.path+"/first", "spec: {colour: blue}"))
		return append(initial, w.next(t, 2)...)
	})
	assert.Equal(t, []string{"ADDED first", "ADDED second", "DELETED first"}, summary(events))
}

func TestStreamedInitialEvents(t *testing.T) {
	const streamed = "?sendInitialEvents=true&resourceVersionMatch=NotOlderThan&allowWatchBookmarks=true"
	eachKind(t, "streamed", func(t *testing.T, c collection) {
		prepare(t, c.create("b", "team: a"), c.create("c", "team: b"), c.create("a", "team: a"))
		for _, mediaType := range []string{asMetadata, asTable} {
			onBoth(t, func(s server) []event { return s.watch(t, get(c.path+streamed).accepting(mediaType)).next(t, 4) })
		}
		events := onBoth(t, func(s server) []event {
			w := s.watch(t, get(c.path+streamed+"&labelSelector=team%3Da"))
			initial := w.next(t, 3)
			s.must(t, c.create("later", "team: a"))
			return append(initial, w.next(t, 1)...)
		})
		assert.Equal(t, []string{"ADDED a", "ADDED b", "BOOKMARK", "ADDED later"}, summary(events))
		assert.Equal(t, "true", field[string](events[2].Object, "metadata", "annotations", metav1.InitialEventsAnnotationKey))

		agree(t, http.StatusUnprocessableEntity, get(c.path+"?watch=true&sendInitialEvents=true"))
		agree(t, http.StatusUnprocessableEntity, get(c.path+streamed))
	})
}

func TestWatchEndsWhenItsCRDChanges(t *testing.T) {
	const group = "changing.example.com"
	installWidgets(t, group)
	c := collection{"/apis/" + group + "/v1/namespaces/default/widgets", group + "/v1", "Widget"}
	prepare(t, c.create("one", ""))

	// rest returns the events up to the end, which must come before the watch's own timeout.
	rest := func(s server, change call) []string {
		w := s.watch(t, get(c.path+"?resourceVersion=0"))
		w.next(t, 1)
		s.must(t, change)
		started, types := time.Now(), []string{}
		for {
			var e metav1.WatchEvent
			err := w.decode(&e)
			if errors.Is(err, io.EOF) {
				assert.Less(t, time.Since(started), 25*time.Second, "the watch on %s only timed out", s.host)
				return types
			}
			require.NoError(t, err)
			types = append(types, e.Type)
		}
	}
	change := withBody(http.MethodPatch, definitions+"/widgets."+group, `[{op: add, path: /spec/versions/0/schema/openAPIV3Schema/required, value: [spec]}]`).
		with("Content-Type", "application/json-patch+json")
	assert.Empty(t, onBoth(t, func(s server) []string { return rest(s, change) }))
	assert.Equal(t, []string{"DELETED"}, onBoth(t, func(s server) []string { return rest(s, remove(definitions+"/widgets."+group)) }))
}
