package secret

import (
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"html"
	"math/rand/v2"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
)

func holding(value any) *Masker {
	return Of(map[string]any{"stringData": map[string]any{"key": value}})
}

func asJSON(text string) string {
	data, _ := json.Marshal(text)
	return string(data)
}

func asBase64(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

// Of any value in any spelling, nothing is left but the quotes around it.
func TestEverySpellingIsMasked(t *testing.T) {
	spellings := []func(string) string{
		func(s string) string { return s }, asJSON, asBase64, strconv.Quote, strconv.QuoteToASCII, url.QueryEscape, url.PathEscape, html.EscapeString,
		func(s string) string { return strconv.Quote(asJSON(asJSON(s))) },
		func(s string) string { return strconv.Quote(asJSON(url.QueryEscape(asBase64(s)))) },
		func(s string) string { return strings.ReplaceAll(s, "'", "''") },
		func(s string) string { return hex.EncodeToString([]byte(s)) },
		func(s string) string { return base64.RawURLEncoding.EncodeToString([]byte(s)) },
		func(s string) string { return fmt.Sprintf("%d", []byte(s)) },
	}
	parts := []string{"q", "Z", "7", "n", `"`, `\`, "'", "&", "<", "%41", "&amp;", `\u0041`, " ", "+", "\n", "\t", "\x01", "é", "😀", "/", "?"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		value := "kq"
		for range random.IntN(40) {
			value += parts[random.IntN(len(parts))]
		}
		value += "zw"
		masker := holding(value)
		for _, spell := range spellings {
			require.Regexp(t, `^saw [\\"\[]*(\*\*\*)+[\\"\]]*\.$`, masker.Text("saw "+spell(value)+"."), "%q as %s", value, spell(value))
		}
	}
}

func TestText(t *testing.T) {
	const key = "-----BEGIN KEY-----\nMIIEvQIBADANBgkqhkiG9w0BAQEFAASC\nBKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj\n-----END KEY-----\n"
	for _, c := range []struct {
		value      any
		text, want string
	}{
		{int64(73519246), "got {Value:73519246}, or 7.3519246e+07", "got {Value:***}, or ***"},
		{1.5e-9, "got 1.5e-09", "got ***"},
		{map[string]any{"hunter2": nil}, "got map[hunter2:<nil>] at key", "got map[***:<nil>] at key"},
		{[]any{"hunter2", true}, "got [hunter2 true]", "got [*** ***]"},
		{"aHVudGVyMg==", "got hunter2", "got ***"},
		{"h😀nter2", `got \u0068\ud83d\ude00nter2`, "got ***"},
		{"correcthorse", "Basic " + asBase64("user:correcthorse"), "Basic dXNlcjpj***c2U="},
		{key, "bad line BKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj", "bad line ***"},
		{key, strconv.Quote(key)[:40] + "...", `"***...`},
		{key, "no PEM block BEGIN KEY", "no PEM block BEGIN KEY"},
		{"1", "at least 1", "at least 1"},
	} {
		assert.Equal(t, c.want, holding(c.value).Text(c.text))
	}
}

func TestValueKeepsKeysAndNames(t *testing.T) {
	secret := func(value, other, applied any) map[string]any {
		return map[string]any{
			"apiVersion": "v1", "kind": "Secret", "type": "Opaque", "data": map[string]any{"short": other}, "stringDta": map[string]any{"user": value},
			"metadata": map[string]any{
				"name": "postgres", "labels": map[string]any{"copy": value, "tier": "db"}, "finalizers": []any{value},
				"annotations": map[string]any{corev1.LastAppliedConfigAnnotation: applied},
			},
		}
	}
	obj := secret("postgres", map[string]any{"x": nil}, `{"stringData": {"user": "earlier"}}`)
	masker := Of(obj)
	assert.Equal(t, secret(Masked, Masked, Masked), masker.Value(nil, obj))
	assert.Equal(t, "was ***", masker.Text("was earlier"))
}
