package replay

import (
	"bytes"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"
)

var (
	loopbackPort = regexp.MustCompile(`127\.0\.0\.1:\d+`)
	// quotedStamp finds a time or version in an object that a message quotes.
	quotedStamp = regexp.MustCompile(`((?:creationTimestamp|time|resourceVersion)\\?":\\?")[^"\\]*`)
	uuid        = regexp.MustCompile(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`)
)

// A normaliser masks what differs from run to run on a real server, and orders
// what that server returns in map order. It is the whole of what a comparison forgives.
type normaliser struct {
	// yesterday is a date. An earlier time came from the request, so it must match.
	yesterday string
	created   uids
}

func newNormaliser(now time.Time) normaliser {
	return normaliser{yesterday: now.UTC().AddDate(0, 0, -1).Format(time.DateOnly), created: newUIDs()}
}

// value returns a normalised copy of decoded JSON.
func (n normaliser) value(value any) any {
	switch value := value.(type) {
	case string:
		return maskText(value)
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = n.value(item)
		}
		return items
	case map[string]any:
		return n.object(value)
	}
	return value
}

func (n normaliser) object(in map[string]any) map[string]any {
	out := make(map[string]any, len(in))
	for key, value := range in {
		if text, _ := value.(string); text != "" && n.varies(key, text) {
			out[key] = "*"
		} else {
			out[n.created.abbreviate(key)] = n.value(value)
		}
	}
	if prefix := lookup[string](out, "generateName"); prefix != "" && strings.HasPrefix(lookup[string](out, "name"), prefix) {
		out["name"] = prefix + "*"
	}
	// The server orders these by the second in which each was written.
	sortByText(lookup[[]any](out, "managedFields"))

	switch lookup[string](out, "kind") {
	case "Status":
		orderCauses(out)
	case "CustomResourceDefinition":
		if _, whole := out["spec"]; whole { // the server's own controllers write to it too
			delete(lookup[map[string]any](out, "metadata"), "managedFields")
		}
	}
	return out
}

func (n normaliser) varies(key, value string) bool {
	switch key {
	case "uid", "resourceVersion", "caBundle":
		return true
	case "creationTimestamp", "deletionTimestamp", "time", "lastTransitionTime":
		return value >= n.yesterday
	}
	return false
}

// warnings returns Warning headers masked, and sorted because some follow map order.
func (normaliser) warnings(headers []string) []string {
	var masked []string
	for _, header := range headers {
		masked = append(masked, maskText(header))
	}
	slices.Sort(masked)
	return masked
}

func maskText(text string) string {
	if strings.Contains(text, ":") {
		text = loopbackPort.ReplaceAllString(text, "127.0.0.1:PORT")
		text = quotedStamp.ReplaceAllString(text, "${1}*")
	}
	if strings.Count(text, "-") >= 4 {
		text = uuid.ReplaceAllString(text, "UID")
	}
	return text
}

// orderCauses sorts a Status's causes. It drops their list from the message
// only if that list is exactly the causes, in some order.
func orderCauses(status map[string]any) {
	causes := lookup[[]any](status, "details", "causes")
	if len(causes) < 2 {
		return
	}
	sortByText(causes)

	const opening = " is invalid: ["
	head, listed, found := strings.Cut(lookup[string](status, "message"), opening)
	distinct := map[string]bool{}
	for _, cause := range causes {
		text := lookup[string](cause, "field") + ": " + lookup[string](cause, "message")
		distinct[text] = true
		found = found && lookup[string](cause, "field") != "" && strings.Contains(listed, text)
	}
	if found && len(listed) == len(strings.Join(slices.Collect(maps.Keys(distinct)), ", "))+len("]") {
		status["message"] = head + opening + "CAUSES]"
	}
}

func sortByText(items []any) {
	slices.SortFunc(items, func(a, b any) int { return bytes.Compare(encodeJSON(a), encodeJSON(b)) })
}

// Normalise decodes a JSON document and masks it as an Answer's body is masked.
func Normalise(document []byte) (any, error) {
	var value any
	err := decodeJSON(document, &value)
	return newNormaliser(time.Now()).value(value), err
}
