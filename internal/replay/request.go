package replay

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
)

// Manager is the client's user agent, and so the field manager of a step that names none.
const Manager = "replay"

var methods = map[string]string{
	"create": http.MethodPost,
	"update": http.MethodPut,
	"patch":  http.MethodPatch,
	"apply":  http.MethodPatch,
	"delete": http.MethodDelete,
	"get":    http.MethodGet,
	"list":   http.MethodGet,
}

var patchTypes = map[string]string{
	"json":      "application/json-patch+json",
	"merge":     "application/merge-patch+json",
	"strategic": "application/strategic-merge-patch+json",
}

// A target is the object that a step addresses.
type target struct {
	apiVersion, kind, namespace, name string
}

func targetOf(object json.RawMessage) (target, error) {
	var decoded any
	if err := decodeJSON(object, &decoded); err != nil {
		return target{}, fmt.Errorf("reading the object: %w", err)
	}
	t := target{
		apiVersion: lookup[string](decoded, "apiVersion"),
		kind:       lookup[string](decoded, "kind"),
		namespace:  cmp.Or(lookup[string](decoded, "metadata", "namespace"), "default"),
	}
	if name := lookup[any](decoded, "metadata", "name"); name != nil {
		t.name = fmt.Sprint(name) // a step may send a name that is not a string
	}
	if t.apiVersion == "" || t.kind == "" {
		return target{}, errors.New("the object needs an apiVersion and a kind")
	}
	return t, nil
}

func (s Step) query() url.Values {
	query := url.Values{}
	set := func(name, value string, present bool) {
		if present {
			query.Set(name, value)
		}
	}
	set("fieldValidation", s.FieldValidation, s.FieldValidation != "")
	set("labelSelector", s.LabelSelector, s.LabelSelector != "")
	set("fieldSelector", s.FieldSelector, s.FieldSelector != "")
	set("propagationPolicy", s.PropagationPolicy, s.PropagationPolicy != "")
	set("dryRun", "All", s.DryRun)
	set("force", "true", s.Force)
	set("fieldManager", Manager, s.Verb == "apply")
	if s.FieldManager != nil {
		query.Set("fieldManager", *s.FieldManager)
	}
	return query
}

func (s Step) header() http.Header {
	header := http.Header{}
	if s.As != nil {
		header.Set("Impersonate-User", s.As.Name)
		for _, group := range s.As.Groups {
			header.Add("Impersonate-Group", group)
		}
	}
	if s.Accept != "" {
		header.Set("Accept", s.Accept)
	}
	switch {
	case s.ContentType != "":
		header.Set("Content-Type", s.ContentType)
	case s.Verb == "patch":
		header.Set("Content-Type", patchTypes[s.PatchType])
	case s.Verb == "apply":
		header.Set("Content-Type", "application/apply-patch+yaml")
	case s.Verb == "create" || s.Verb == "update":
		header.Set("Content-Type", "application/json")
	}
	return header
}

// payload returns the request's body. An update that names no resourceVersion takes storedVersion.
func (s Step) payload(storedVersion string) ([]byte, error) {
	body := s.Object
	switch {
	case s.Verb == "get" || s.Verb == "list" || s.Verb == "delete":
		return nil, nil
	case s.Verb == "patch":
		body = s.Patch
	case s.Body != nil:
		body = s.Body
	}
	switch {
	case string(body) == "null":
		return nil, nil
	case bytes.HasPrefix(body, []byte(`"`)):
		var text string
		err := json.Unmarshal(body, &text)
		return []byte(text), err
	case bytes.HasPrefix(body, []byte("{")) && s.Verb == "update" && storedVersion != "":
		return withResourceVersion(body, storedVersion)
	}
	return body, nil
}

// withResourceVersion adds a missing resourceVersion.
func withResourceVersion(text []byte, version string) ([]byte, error) {
	var object any
	if err := decodeJSON(text, &object); err != nil {
		return nil, err
	}
	metadata := lookup[map[string]any](object, "metadata")
	if metadata == nil {
		return nil, errors.New("the body of an update needs metadata")
	}
	if _, named := metadata["resourceVersion"]; !named {
		metadata["resourceVersion"] = version
	}
	return json.Marshal(object)
}
