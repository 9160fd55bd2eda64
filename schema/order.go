package schema

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/kube-openapi/pkg/validation/errors"
	"k8s.io/kube-openapi/pkg/validation/validate"

	"github.com/admitsim/admitsim/internal/upstream/maporder"
)

// Upstream visits an object's fields in map order. These functions put its errors
// in the order that it gives when that happens to be the order of the names.

const (
	descend       = "\x00"
	afterChildren = descend + "\xff"
)

var listIndex = regexp.MustCompile(`\[\d+\]`)

func inWalkOrder(result *validate.Result) *validate.Result {
	sortByKey(result.Errors, walkKey)
	return result
}

func inFieldOrder(errs field.ErrorList) field.ErrorList {
	sortByKey(errs, func(err *field.Error) string { return pathKey(err.Field) })
	maporder.Errors(errs)
	return errs
}

func walkKey(err error) string {
	located, ok := err.(*errors.Validation) //nolint:errorlint // upstream never wraps them
	if !ok {
		// A junctor's error holds its path in quotes.
		_, rest, _ := strings.Cut(err.Error(), `"`)
		quoted, _ := strconv.QuotedPrefix(`"` + rest)
		path, _ := strconv.Unquote(quoted)
		return pathKey(path)
	}
	key := pathKey(located.Name)
	switch located.Code() {
	case errors.RequiredFailCode:
		return key[:max(strings.LastIndex(key, descend), 0)] + afterChildren
	case errors.MinItemsFailCode, errors.MaxItemsFailCode:
		return key + afterChildren
	case errors.UnallowedPropertyCode:
		return key + descend + fmt.Sprint(located.Value)
	}
	return key
}

// pathKey sorts a value before what it contains, and list items by number.
func pathKey(path string) string {
	if path = strings.TrimPrefix(path, "."); path == "" {
		return ""
	}
	path = listIndex.ReplaceAllStringFunc(path, func(index string) string {
		return fmt.Sprintf(".%010s", index[1:len(index)-1])
	})
	return descend + strings.ReplaceAll(path, ".", descend)
}

func sortByKey[T any](items []T, key func(T) string) {
	type keyed struct {
		key  string
		item T
	}
	sorted := make([]keyed, len(items))
	for i, item := range items {
		sorted[i] = keyed{key(item), item}
	}
	slices.SortStableFunc(sorted, func(a, b keyed) int { return strings.Compare(a.key, b.key) })
	for i := range sorted {
		items[i] = sorted[i].item
	}
}
