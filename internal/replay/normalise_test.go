package replay

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func diffOfBodies(t *testing.T, a, b string) string {
	t.Helper()
	n := newNormaliser(time.Date(2030, 6, 15, 12, 0, 0, 0, time.UTC))
	var first, second any
	require.NoError(t, decodeJSON([]byte(a), &first))
	require.NoError(t, decodeJSON([]byte(b), &second))
	return Diff(Answer{Body: n.value(first)}, Answer{Body: n.value(second)})
}

func invalid(listed, causes string) string {
	return `{"kind":"Status","message":"App \"x\" is invalid: [` + listed + `]","details":{"causes":[` + causes + `]}}`
}

const (
	causeA = `{"field":"a","message":"bad"}`
	causeB = `{"field":"b","message":"worse"}`
)

func TestWhatVariesIsForgiven(t *testing.T) {
	for name, pair := range map[string][2]string{
		"uid":              {`{"uid":"a"}`, `{"uid":"b"}`},
		"resource version": {`{"resourceVersion":"1"}`, `{"resourceVersion":"2"}`},
		"current time":     {`{"time":"2030-06-14T00:00:00Z"}`, `{"time":"2030-06-15T12:00:00Z"}`},
		"port":             {`"dial 127.0.0.1:4000"`, `"dial 127.0.0.1:5000"`},
		"uid in a message": {`"is 01234567-89ab-cdef-0123-456789abcdef"`, `"is ffffffff-89ab-cdef-0123-456789abcdef"`},
		"quoted version":   {`"{\"resourceVersion\":\"1\"}"`, `"{\"resourceVersion\":\"22\"}"`},
		"generated name":   {`{"generateName":"a-","name":"a-x"}`, `{"generateName":"a-","name":"a-y"}`},
		"manager order":    {`{"managedFields":[{"manager":"a"},{"manager":"b"}]}`, `{"managedFields":[{"manager":"b"},{"manager":"a"}]}`},
		"cause order":      {invalid("a: bad, b: worse", causeA+","+causeB), invalid("b: worse, a: bad", causeB+","+causeA)},
		"managers of a CRD": {
			`{"kind":"CustomResourceDefinition","spec":{},"metadata":{"managedFields":[]}}`,
			`{"kind":"CustomResourceDefinition","spec":{},"metadata":{}}`,
		},
	} {
		t.Run(name, func(t *testing.T) { assert.Empty(t, diffOfBodies(t, pair[0], pair[1])) })
	}
}

func TestRealDifferencesAreNotForgiven(t *testing.T) {
	both := causeA + "," + causeB
	for name, pair := range map[string][2]string{
		"empty uid":             {`{"uid":"a"}`, `{"uid":""}`},
		"missing version":       {`{"resourceVersion":"1"}`, `{}`},
		"time from the request": {`{"time":"2020-01-01T00:00:00Z"}`, `{"time":"2030-06-15T12:00:00Z"}`},
		"time in another field": {`{"startTime":"2030-06-15T11:00:00Z"}`, `{"startTime":"2030-06-15T12:00:00Z"}`},
		"port of another host":  {`"10.0.0.1:80"`, `"10.0.0.1:81"`},
		"name with no prefix":   {`{"generateName":"a-","name":"x"}`, `{"generateName":"a-","name":"y"}`},
		"list order":            {`{"finalizers":["a","b"]}`, `{"finalizers":["b","a"]}`},
		"manager":               {`{"managedFields":[{"manager":"a"}]}`, `{"managedFields":[{"manager":"b"}]}`},
		"managers of an App":    {`{"kind":"App","spec":{},"metadata":{"managedFields":[]}}`, `{"kind":"App","spec":{},"metadata":{}}`},
		"repeated cause":        {invalid("a: bad, b: worse", both), invalid("a: bad, b: worse", both+","+causeB)},
		"longer message":        {invalid("a: bad, b: worse", both), invalid("a: bad, b: worse, c", both)},
		"reworded message":      {invalid("a: bad, b: worse", both), invalid("a: sad, b: worse", both)},
		"last bit of an int64":  {`9223372036854775807`, `9223372036854775806`},
		"integer and float":     {`1`, `1.0`},
		"float spelling":        {`1e-7`, `0.0000001`},
		"number and string":     {`1`, `"1"`},
		"null and absent":       {`{"a":null}`, `{}`},
		"null and empty":        {`{"a":null}`, `{"a":[]}`},
	} {
		t.Run(name, func(t *testing.T) { assert.NotEmpty(t, diffOfBodies(t, pair[0], pair[1])) })
	}
}

func TestEveryPartOfAnAnswerIsCompared(t *testing.T) {
	base := Answer{Code: 200, Written: new(true)}
	for name, other := range map[string]Answer{
		"code":     {Code: 201, Written: new(true)},
		"warnings": {Code: 200, Written: new(true), Warnings: []string{"w"}},
		"reviews":  {Code: 200, Written: new(true), Reviews: []any{"r"}},
		"stored":   {Code: 200, Written: new(true), Stored: storedAsBody},
		"written":  {Code: 200, Written: new(false)},
	} {
		assert.Contains(t, Diff(base, other), name)
	}
}
