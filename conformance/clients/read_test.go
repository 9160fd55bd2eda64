package clients

import (
	"net/http"
	"net/url"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

const (
	asTable              = "application/json;as=Table;g=meta.k8s.io;v=v1"
	asMetadata           = "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1"
	asMetadataList       = "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1"
	asMetadataInProtobuf = "application/vnd.kubernetes.protobuf;as=PartialObjectMetadata;g=meta.k8s.io;v=v1"
)

var age = regexp.MustCompile(`^\d+s$`)

// forgetAge blanks a Table's cells that hold an age in seconds.
func forgetAge(table any) {
	for _, row := range field[[]any](table, "rows") {
		cells := field[[]any](row, "cells")
		for i, cell := range cells {
			if text, _ := cell.(string); age.MatchString(text) {
				cells[i] = "*"
			}
		}
	}
}

func TestPaging(t *testing.T) {
	eachKind(t, "paged", func(t *testing.T, c collection) {
		prepare(t, c.create("e", "team: a"), c.create("d", "team: b"), c.create("c", "team: a"), c.create("b", "team: b"), c.create("a", "team: a"))
		pages := func(s server, query string, between ...call) (bodies []any) {
			for token := ""; ; between = nil {
				page := s.must(t, get(c.path+query+"&continue="+url.QueryEscape(token)))
				if bodies, token = append(bodies, page.Body), page.listMeta(t).Continue; token == "" {
					return bodies
				}
				for _, write := range between {
					s.must(t, write)
				}
			}
		}
		assert.Len(t, onBoth(t, func(s server) []any { return pages(s, "?limit=5") }), 1)
		assert.Len(t, onBoth(t, func(s server) []any { return pages(s, "?limit=2&labelSelector=team%3Da") }), 2)
		// The later pages are of the moment of the first.
		assert.Len(t, onBoth(t, func(s server) []any {
			return pages(s, "?limit=2", remove(c.path+"/c"), c.create("cc", ""), c.label("e", "team: c"))
		}), 3)
		onBoth(t, func(s server) any {
			then := s.version(t, c)
			s.must(t, remove(c.path+"/a"))
			return s.must(t, get(c.path+"?resourceVersionMatch=Exact&resourceVersion="+then)).Body
		})

		agree(t, http.StatusOK, get(c.path+"?limit=-1"))
		agree(t, http.StatusBadRequest, get(c.path+"?limit=2&continue=nonsense"))
		agree(t, http.StatusBadRequest, get(c.path+"?limit=many"))
		agree(t, http.StatusBadRequest, get(c.path+"?fieldSelector=spec.size%3D1"))
		agree(t, http.StatusBadRequest, get(c.path+"?labelSelector=a%3D%3D%3Db"))
		agree(t, http.StatusUnprocessableEntity, get(c.path+"?resourceVersionMatch=Exact"))
		agree(t, http.StatusInternalServerError, get(c.path+"/b?resourceVersion=soon"))
		agree(t, http.StatusBadRequest, get(c.path+"?resourceVersion=soon"))
	})
}

func TestDeleteCollection(t *testing.T) {
	eachKind(t, "emptied", func(t *testing.T, c collection) {
		prepare(t, c.create("a", "team: a"), c.create("b", "team: b"), c.create("c", "team: a"), c.create("held", "team: a"),
			patch(c.path+"/held", "metadata: {finalizers: [example.com/hold]}"))
		for _, query := range []string{"?dryRun=All", "?labelSelector=team%3Dnone", "?fieldSelector=metadata.name%3Db", "?limit=1", "?labelSelector=team%3Da"} {
			agree(t, http.StatusOK, remove(c.path+query))
			agree(t, http.StatusOK, get(c.path))
		}
		assert.Len(t, field[[]any](subject.must(t, get(c.path)).Body, "items"), 1)
	})
}

func TestMediaTypes(t *testing.T) {
	eachKind(t, "negotiated", func(t *testing.T, c collection) {
		prepare(t, c.create("one", "team: a"))
		protobufCode := map[string]int{"Widget": http.StatusNotAcceptable, "ConfigMap": http.StatusOK}[c.kind]
		notAListCode := map[string]int{"Widget": http.StatusInternalServerError, "ConfigMap": http.StatusNotAcceptable}[c.kind]
		for mediaType, codes := range map[string]struct{ get, list int }{
			"*/*":                       {http.StatusOK, http.StatusOK},
			runtime.ContentTypeYAML:     {http.StatusOK, http.StatusOK},
			runtime.ContentTypeProtobuf: {protobufCode, protobufCode},
			"application/cbor":          {http.StatusNotAcceptable, http.StatusNotAcceptable},
			"text/html":                 {http.StatusNotAcceptable, http.StatusNotAcceptable},
			"text/html, */*;q=0.1":      {http.StatusOK, http.StatusOK},
			asTable:                     {http.StatusOK, http.StatusOK},
			asMetadata:                  {http.StatusOK, http.StatusNotAcceptable},
			asMetadataList:              {notAListCode, http.StatusOK},
			asMetadataInProtobuf:        {http.StatusOK, http.StatusNotAcceptable},

			"application/json;as=Table;g=meta.k8s.io;v=v1beta1":     {http.StatusOK, http.StatusOK},
			"application/json;as=Chair;g=meta.k8s.io;v=v1":          {http.StatusNotAcceptable, http.StatusNotAcceptable},
			"application/vnd.kubernetes.protobuf, application/json": {http.StatusOK, http.StatusOK},
		} {
			agreeBut(t, codes.get, get(c.path+"/one").accepting(mediaType), forgetAge)
			agreeBut(t, codes.list, get(c.path).accepting(mediaType), forgetAge)
		}
		for _, include := range []string{"None", "Metadata", "Object"} {
			agreeBut(t, http.StatusOK, get(c.path+"?includeObject="+include).accepting(asTable), forgetAge)
		}
		agree(t, http.StatusNotFound, get(c.path+"/none").accepting(runtime.ContentTypeYAML))
		agree(t, http.StatusCreated, c.create("partial", "").accepting(asMetadata))
		inYAML := call{method: http.MethodPost, path: c.path, body: c.object("yaml", "team: a")}
		agree(t, http.StatusCreated, inYAML.with("Content-Type", runtime.ContentTypeYAML).accepting(runtime.ContentTypeYAML))
	})
}

func TestProtobufBodies(t *testing.T) {
	_, configMaps := newNamespace(t, "protobuf")
	info, _ := runtime.SerializerInfoForMediaType(codecs.SupportedMediaTypes(), runtime.ContentTypeProtobuf)
	body, err := runtime.Encode(codecs.EncoderForVersion(info.Serializer, corev1.SchemeGroupVersion),
		&corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "one"}, BinaryData: map[string][]byte{"key": {0, 255}}})
	require.NoError(t, err)
	send := func(path string, body []byte) call {
		return call{method: http.MethodPost, path: path, body: string(body)}.
			with("Content-Type", runtime.ContentTypeProtobuf).accepting(runtime.ContentTypeProtobuf + ", */*")
	}
	agree(t, http.StatusCreated, send(configMaps.path, body))
	agree(t, http.StatusConflict, send(configMaps.path, body))
	agree(t, http.StatusBadRequest, send(configMaps.path, body[:len(body)/2]))
}
