package manifest

import (
	"encoding/binary"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// head is the first two lines of most test files.
const head = "apiVersion: v1\nkind: A\n"

func yamlObject(name string) string { return head + "metadata: {name: " + name + "}\n" }

func jsonObject(name string) string {
	return `{"apiVersion":"v1","kind":"A","metadata":{"name":"` + name + `"}}`
}

func inUTF16(text string, order binary.AppendByteOrder) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(byteOrderMark + text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func parseOne(t *testing.T, text string) *Document {
	t.Helper()
	documents, err := Parse("f", []byte(text))
	require.NoError(t, err)
	require.Len(t, documents, 1)
	return documents[0]
}

// summary returns "kind/name@position" for each document.
func summary(documents []*Document) string {
	var parts []string
	for _, d := range documents {
		parts = append(parts, fmt.Sprintf("%s/%s@%s", d.Kind, d.Name, d.Position()))
	}
	return strings.Join(parts, " ")
}

var goodFiles = func() map[string]struct{ text, want string } {
	a, b := yamlObject("a"), yamlObject("b")
	two, twoWant := a+"---\n"+b, "A/a@f:1:1 A/b@f:5:1"
	return map[string]struct{ text, want string }{
		"empty":             {"", ""},
		"nothing but noise": {"# c\n---\n---\n\n# c\n...\n---\nnull\n", ""},
		"two":               {two, twoWant},
		"marker comments":   {"--- # c\n# c\n" + a + "---#c\n" + b, "A/a@f:3:1 A/b@f:7:1"},
		"inline":            {"--- {apiVersion: v1, kind: A}\n--- " + jsonObject("b"), "A/@f:1:5 A/b@f:2:5"},
		"end markers":       {a + "...\n" + b + "... # c\n", twoWant},
		"directives":        {"%YAML 1.1\n---\n" + a + "%YAML 1.1\n%TAG ! x\n---\n" + b, "A/a@f:3:1 A/b@f:9:1"},
		"marker in text":    {a + "x: |\n  ---\n  ...\n---x: 1\n", "A/a@f:1:1"},
		"indented":          {"\n  apiVersion: v1\n  kind: A\n", "A/@f:2:3"},
		"CRLF":              {strings.ReplaceAll(two, "\n", "\r\n"), twoWant},
		"CR":                {strings.ReplaceAll(two, "\n", "\r"), twoWant},
		"BOMs from cat":     {byteOrderMark + a + byteOrderMark + "---\n" + byteOrderMark + b, twoWant},
		"UTF-16LE":          {inUTF16(yamlObject("😀"), binary.LittleEndian), "A/😀@f:1:1"},
		"UTF-16BE":          {inUTF16(two, binary.BigEndian), twoWant},
		"JSON with tabs":    {"\n{\n\t\"apiVersion\": \"v1\",\n\t\"kind\": \"A\"\n}\n", "A/@f:2:1"},
		"JSON run":          {jsonObject("a") + jsonObject("b") + "\n" + jsonObject("c"), "A/a@f:1:1 A/b@f:1:55 A/c@f:2:1"},
		"JSON and YAML":     {jsonObject("a") + " # c\n---\n" + b, "A/a@f:1:1 A/b@f:3:1"},
		"flow style":        {`{"apiVersion": v1, kind: A,}`, "A/@f:1:1"},
		"name is a number":  {yamlObject("123"), "A/@f:1:1"},
		"braces in text":    {a + "b: '{{ x }}'\nc: |\n  {{ x }}\n  \u00a0\ty\nd: x-{{ y }}\n", "A/a@f:1:1"},
		"spaces in text":    {a + "b: Note:\u00a0x\nc: one\n  two:\u00a0x\nd:\n  '\u00a0e': f\n", "A/a@f:1:1"},
		"empty List":        {"apiVersion: v1\nkind: List\nitems: []\n", ""},
		"typed List":        {"apiVersion: v1\nkind: BList\nitems:\n- metadata: {name: b}\n", "B/b@f:4:3"},
		"JSON List":         {"{\"apiVersion\":\"v1\",\"kind\":\"List\",\"items\":[\n " + jsonObject("a") + "]}", "A/a@f:2:2"},
		"named like List":   {"apiVersion: x/v1\nkind: AllowList\nmetadata: {name: a}\nitems: [x]\n", "AllowList/a@f:1:1"},
	}
}()

func TestParse(t *testing.T) {
	for name, c := range goodFiles {
		t.Run(name, func(t *testing.T) {
			documents, err := Parse("f", []byte(c.text))
			require.NoError(t, err)
			assert.Equal(t, c.want, summary(documents))
		})
	}
}

func TestValuesAreKubectls(t *testing.T) {
	for text, want := range map[string]string{
		"[NO, on, 'yes', ~, 0644, 0x10, 1_000, 1.10, 1e3, 2026-01-02]": `[false,true,"yes",null,420,16,1000,1.1,1000,"2026-01-02"]`,
		"[9223372036854775807, -9223372036854775808] # YAML\n":         `[9223372036854775807,-9223372036854775808]`,
		"- key: a\n  value: b":                  `[{"key":"a","value":"b"}]`,
		"a: {<<: {b: 1}}\nc: [{}, [{d: e}]]":    `{"a":{"b":1},"c":[{},[{"d":"e"}]]}`,
		"c: [{}, [{d: e}]]":                     `{"c":[{},[{"d":"e"}]]}`,
		"- 9007199254740993":                    `[9007199254740993]`,
		`{"a": 1.0, "b": "\ud83d\ude00\/"}`:     `{"a":1,"b":"😀/"}`,
		"{80: a, on: b, 1.50: c}":               `{"1.5":"c","80":"a","true":"b"}`,
		"a: |\n  no final newline":              `{"a":"no final newline\n"}`,
		"- &x {a: 1, b: 1}\n- {<<: *x, a: 2}\n": `[{"a":1,"b":1},{"a":2,"b":1}]`,
		"- &x {a: 1}\n- {a: 2, <<: *x}\n":       `[{"a":1},{"a":1}]`,
		"{<<: {a: 1}, a: 2}":                    `{"a":2}`,
	} {
		document, err := ParseFragment("f", []byte(text))
		require.NoError(t, err, text)
		assert.Equal(t, want, string(document.JSON()), text)
	}
}

// The mistakes of a file that starts with head are on its third line or later.
var badFiles = map[string]struct{ text, want string }{
	"duplicate":             {head + "a: 1\nb:\n  c: 1\na:\n  d: 2\n", `f:6:1: duplicate key "a": it is already set on line 3`},
	"duplicate in a Secret": {"kind: Secret\nstringData:\n  a: {hunter: 1, hunter: 2}\n", `f:3:18: duplicate key "***"`},
	"duplicate in JSON":     {"{\"a\": 1,\n\t\"\\u0061\": 2}", `f:2:2: duplicate key "a": it is already set on line 1`},
	"duplicate by YAML":     {head + "on: 1\n'true': 2\n", `f:4:1: duplicate key "true": it is already set on line 3`},
	"duplicate with alias":  {head + "a: &x 1\na: *x\n", `f:4:1: duplicate key "a"`},
	"missing marker":        {head + head, "f:3:1: duplicate key \"apiVersion\": it is already set on line 1\nf:4:1: duplicate key \"kind\""},
	"template value":        {head + "a: |\n  {{ fine }}\nb: {{ .Values.x }}\n", `f:5:4: "{{" starts a template`},
	"template suffix":       {head + "a: {{ .Values.x }}-y\n", `f:3:4: "{{" starts a template`},
	"template control":      {"{{- if .Values.x }}\n" + head + "{{- end }}\n", `f:1:1: "{{" starts a template`},
	"template include":      {head + "a:\n  {{- include \"x\" . | nindent 2 }}\n", `f:4:3: "{{" starts a template`},
	"template in quotes":    {head + `a: "{{ .x | default "y" }}"`, `f:3:5: "{{" starts a template`},
	"not the template":      {head + "a: |\n  {{ fine }}\nb: c: d\n", "f:5: invalid YAML: mapping values are not allowed"},
	"tab":                   {head + "a:\n\tb: 1\n", "f:4:1: a tab is used for indentation"},
	"tab after a value":     {head + "a:\n  b: 1\n\tc: 1\n", "f:5:1: a tab is used for indentation"},
	"non-breaking space":    {head + "a:\n\u00a0\u00a0b: 1\n", "f:4:1: a non-breaking or other special space (U+00A0)"},
	"the same, further in":  {head + "a:\n  b: 1\n  \u00a0c: 1\n", "f:5:3: a non-breaking"},
	"the same, after dash":  {head + "a:\n  -\u00a0b\n", "f:4:4: a non-breaking"},
	"the same, after key":   {head + "a:\n  b:\u00a0c\n", "f:4:5: a non-breaking"},
	"the same, then a key":  {head + "a:\n  b:\u00a0c\n  d: e\n", "f:4:5: a non-breaking"},
	"the same, among keys":  {head + "a:\n  x: y\n  b:\u00a0c\n\n  d: e\n", "f:5:5: a non-breaking"},
	"an em space":           {head + "x: it\u2019s\na:\n  b:\u2003c\n", "f:5:5: a non-breaking or other special space (U+2003)"},
	"an ideographic space":  {head + "a:\n  b:\u3000c\n", "f:4:5: a non-breaking or other special space (U+3000)"},
	"template without dash": {"{{ if .Values.x }}\n\n" + head, `f:1:1: "{{" starts a template`},
	"Markdown fence":        {"```yaml\n" + head + "```\n", "f:1:1: a Markdown code fence"},
	"indentation":           {"#\n---\n" + head + "a:\n    b: 1\n  c: 1\n", "f:7: invalid YAML: did not find expected key"},
	"open quote":            {head + "a: \"b\nc: d\n", "f:3: invalid YAML: a quote is not closed"},
	"open bracket":          {head + "a: [b\nc: d\ne: f\n", "f:3: invalid YAML: the list that starts here"},
	"no space":              {head + "a:b\n\nc: d\n", `f:3: invalid YAML: expected "key: value"`},
	"text after the end":    {" apiVersion: v1\n kind: A\nspec: 1\n", "f:3: invalid YAML: did not find expected <document start>"},
	"YAML 1.2":              {"%YAML 1.2\n---\n" + head, "f:1: invalid YAML: found incompatible YAML document: Kubernetes reads YAML 1.1"},
	"unknown alias":         {head + "a: *x\n", "f:3:4: the alias *x has no anchor"},
	"alias loop":            {head + "a: &x [*x]\n", "f:3:8: the alias *x is inside its own anchor"},
	"list as key":           {head + "[a]: 1\n", "f:3:1: a key must be text or a number"},
	"null key":              {head + "a: {~: 1}\n", "f:3:1: a key of this mapping is null"},
	"infinity":              {head + "a: [1, .inf]\n", "f:3:8: JSON has no number .inf"},
	"control character":     {head + "a: b\x1b\n", `f:3:5: the control character "\x1b"`},
	"broken JSON":           {"{\n\"a\": 1\n\"b\": 2}", "f:3:1: invalid JSON: invalid character"},
	"JSON cut short":        {"{\n\"a\": [1,\n", "f:2:9: invalid JSON: the text ends before"},
	"huge JSON number":      {"{\n\"a\": 1e999}", "f:2:6: the number 1e999 is too large"},
	"no kind":               {"---\n\napiVersion: v1\n", "f:3:1: the object has no kind"},
	"no type":               {"a: 1\n", "f:1:1: the object has no apiVersion and no kind"},
	"numeric version":       {"kind: A\napiVersion: 1\n", "f:2:1: apiVersion must be a string, not a number"},
	"not a mapping":         {"# c\n- a\n", "f:2:1: expected an object with apiVersion and kind, but found a list"},
	"List without items":    {"apiVersion: v1\nkind: List\nitem: []\n", `f:1:1: the List has no "items"`},
	"List of a mapping":     {"apiVersion: v1\nkind: List\nitems: {a: 1}\n", `f:3:1: "items" must be a list, not a mapping`},
	"item without kind":     {"apiVersion: v1\nkind: List\nitems:\n- apiVersion: v1\n", "f:4:3: the object has no kind"},
	"Windows-1252":          {head + "a: caf\xe9\n", "f:3:7: byte 0xe9 is not UTF-8"},
	"UTF-16 without BOM":    {inUTF16(head, binary.LittleEndian)[2:], "f:1:2: found a NUL byte"},
	"UTF-16 cut short":      {inUTF16(head, binary.LittleEndian) + "a", "f:3: invalid YAML"},
	"UTF-32":                {"\xff\xfe\x00\x00a\x00\x00\x00", "f:1:1: found a NUL byte: the file is binary, UTF-32"},
}

func TestParseRefuses(t *testing.T) {
	for name, c := range badFiles {
		t.Run(name, func(t *testing.T) {
			documents, err := Parse("f", []byte(c.text))
			if WithoutRepeatedKeys(err) != nil {
				assert.Empty(t, documents)
			}
			require.ErrorAs(t, err, new(*Error))
			assert.True(t, strings.HasPrefix(err.Error(), c.want), "got %q, want %q", err, c.want)
		})
	}
}

func TestTheLastOfARepeatedKeyComesBackBesideTheError(t *testing.T) {
	for _, text := range []string{
		"apiVersion: v1\nkind: A\na: 1\na: 2\n",
		"{\n\"apiVersion\": \"v1\", \"kind\": \"A\",\n\"a\": 1,\n\"a\": 2}",
	} {
		documents, err := Parse("f", []byte(text))
		require.Error(t, err)
		require.Len(t, documents, 1)
		assert.Equal(t, int64(2), documents[0].Object()["a"])
		require.Len(t, documents[0].RepeatedKeys(), 1)
		assert.Equal(t, 4, documents[0].RepeatedKeys()[0].Position.Line)
	}
}

func TestGoodDocumentsSurviveBadOnes(t *testing.T) {
	var text strings.Builder
	for i := range 500 {
		text.WriteString(yamlObject(fmt.Sprint("n", i)) + "---\nkind: A\n---\n")
	}
	documents, err := Parse("f", []byte(text.String()))
	require.Len(t, documents, 500)
	require.Error(t, err)
	problems := strings.Split(err.Error(), "\n")
	require.Len(t, problems, 500)
	for i, document := range documents {
		assert.Equal(t, fmt.Sprint("n", i), document.Name)
		assert.Equal(t, fmt.Sprintf("f:%d:1: the object has no apiVersion", 6*i+5), problems[i])
	}
}

func TestLimits(t *testing.T) {
	laughs := "a0: &a0 [x]\n"
	for i := range 80 {
		laughs += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	repeated := func(count int) string {
		return head + "a: &a " + strings.Repeat("x", 1<<20) + "\nb: [" + strings.Repeat("*a,", count) + "]\n"
	}
	nested := func(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }
	for name, c := range map[string]struct {
		text string
		want error
	}{
		"aliases of aliases":    {head + laughs, errExpansion},
		"aliases of a big text": {repeated(33), errExpansion},
		"aliases add up":        {repeated(17) + "---\n" + repeated(17), errExpansion},
		"aliases within limit":  {repeated(3), nil},
		"deepest allowed":       {head + "a: " + nested(MaxDepth-1), nil},
		"one level more":        {head + "a: " + nested(MaxDepth), errTooDeep},
		"far deeper YAML":       {head + "a: " + nested(1e5), errTooDeep},
		"far deeper JSON":       {`{"a": ` + nested(1e5) + "}", errTooDeep},
	} {
		_, err := Parse("f", []byte(c.text))
		assert.ErrorIs(t, err, c.want, name)
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestRead(t *testing.T) {
	documents, err := Read("stdin", strings.NewReader(yamlObject("a")))
	require.NoError(t, err)
	assert.Equal(t, "A/a@stdin:1:1", summary(documents))

	long := strings.Repeat("# a comment\n", 300_000) + yamlObject("b")
	documents, err = Read("stdin", iotest.HalfReader(strings.NewReader(long)))
	require.NoError(t, err)
	assert.Equal(t, "A/b@stdin:300001:1", summary(documents))

	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err = Read("stdin", endless{})
	runtime.ReadMemStats(&after)
	assert.EqualError(t, err, "stdin: larger than the limit of 256 MiB")
	assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(MaxFileSize*5/4), "bytes allocated")

	closed, _ := io.Pipe()
	require.NoError(t, closed.Close())
	_, err = Read("stdin", closed)
	assert.ErrorIs(t, err, io.ErrClosedPipe)
}

func TestParseFragmentNeedsOneDocument(t *testing.T) {
	_, err := ParseFragment("f", []byte("# c\n"))
	assert.EqualError(t, err, "f: expected one document, but found none")
	_, err = ParseFragment("f", []byte("a: 1\n---\nb: 1\n"))
	assert.EqualError(t, err, "f:3:1: expected one document, but a second starts here")
}

func TestFromJSON(t *testing.T) {
	document, err := FromJSON("object", []byte(jsonObject("a")))
	require.NoError(t, err)
	assert.Equal(t, "A/a@object", summary([]*Document{document}))
	pos, exact := document.Locate(mustPath(t, "metadata.name"))
	assert.Equal(t, Position{File: "object"}, pos)
	assert.False(t, exact)
	assert.Empty(t, document.Text())

	_, err = FromJSON("object", []byte(`{"apiVersion":"v1"}`))
	assert.EqualError(t, err, "object: the object has no kind")
}

func TestObjectIsAFreshCopy(t *testing.T) {
	document := parseOne(t, head+"a: 9007199254740993\n")
	document.Object()["a"] = 0
	assert.Equal(t, int64(9007199254740993), document.Object()["a"])
}
