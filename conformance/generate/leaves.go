package generate

import (
	"encoding/json"
	"strings"
)

// A leaf is a schema that the generator does not look into, with values on both sides of it.
type leaf struct {
	schema    map[string]any
	good, bad []any
}

func newLeaf(schema, good, bad string) *leaf {
	return &leaf{parse[map[string]any](schema), parse[[]any](good), parse[[]any](bad)}
}

// family is the same for leaves whose values server-side apply takes for the same type.
func (l *leaf) family() string {
	name, _ := l.schema["type"].(string)
	return name
}

// parse reads a literal of this package, keeping the spelling of its numbers.
func parse[T any](text string) T {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	var value T
	if err := decoder.Decode(&value); err != nil {
		panic(text + ": " + err.Error())
	}
	return value
}

var (
	word    = newLeaf(`{"type":"string","maxLength":8}`, `["a","b","web","db","","größe"]`, `["much-too-long"]`)
	listKey = newLeaf(`{"type":"string","maxLength":8}`, `["a","b","c","d"]`, `["much-too-long"]`)
	counter = newLeaf(`{"type":"integer"}`, `[0,1,2,3,5]`, `[-1,2147483648,1.5]`)
	lower   = newLeaf(`{"type":"integer"}`, `[0,1,2]`, `[7,100]`)
	upper   = newLeaf(`{"type":"integer"}`, `[2,5,9]`, `[-1,0]`)
)

var scalars = []*leaf{
	word,
	counter,
	newLeaf(`{"type":"string","minLength":2,"maxLength":3}`, `["db","web","日本語"]`, `["","a","日本語だ"]`),
	newLeaf(`{"type":"string","maxLength":8,"pattern":"^[a-z]+$"}`, `["a","web","db"]`, `["","Web","a-b","a\n"]`),
	newLeaf(`{"type":"string","enum":["a","b","web"]}`, `["a","b","web"]`, `["db","A",""]`),
	newLeaf(`{"type":"string","maxLength":40,"format":"date-time"}`, `["2020-01-02T03:04:05Z","2021-06-01T00:00:00.5+02:00"]`, `["2020-01-02","2020-13-01T00:00:00Z"]`),
	newLeaf(`{"type":"string","maxLength":20,"format":"duration"}`, `["1h","90s","2d"]`, `["soon",""]`),
	newLeaf(`{"type":"string","maxLength":20,"format":"byte"}`, `["YQ==","d2Vi"]`, `["a","!!!!"]`),
	newLeaf(`{"type":"string","maxLength":40,"format":"k8s-short-name"}`, `["a","web","a-1"]`, `["A","a.b","-a"]`),
	newLeaf(`{"type":"string","maxLength":40,"anyOf":[{"format":"ipv4"},{"format":"ipv6"}]}`, `["10.0.0.1","fd00::1"]`, `["10.0.0.256","web"]`),
	newLeaf(`{"type":"string","maxLength":8,"allOf":[{"minLength":1},{"pattern":"b"}],"not":{"enum":["bad"]}}`, `["b","db","web"]`, `["","a","bad"]`),
	newLeaf(`{"type":"string","maxLength":8,"x-kubernetes-validations":[{"rule":"!self.startsWith('x')","messageExpression":"self + ' starts with x'"}]}`, `["a","web","ax"]`, `["x","xa"]`),
	newLeaf(`{"type":"string","maxLength":8,"x-kubernetes-validations":[{"rule":"quantity(self).isLessThan(quantity('1Gi'))"}]}`, `["1","500Mi","100m"]`, `["2Gi","lots"]`),
	newLeaf(`{"type":"integer","minimum":1,"maximum":3}`, `[1,2,3,2.0]`, `[0,4,2.5]`),
	newLeaf(`{"type":"integer","minimum":0,"exclusiveMinimum":true,"multipleOf":2}`, `[2,4,100]`, `[0,3,-2]`),
	newLeaf(`{"type":"integer","format":"int32"}`, `[0,2,2147483647,-2147483648]`, `[2147483648,-2147483649]`),
	newLeaf(`{"type":"integer","format":"int64"}`, `[1,9007199254740993,9223372036854775807,-9223372036854775808]`, `[9223372036854775808,1e+30]`),
	newLeaf(`{"type":"integer","oneOf":[{"maximum":2},{"multipleOf":2}]}`, `[1,4,6]`, `[2,3]`),
	newLeaf(`{"type":"integer","x-kubernetes-validations":[{"rule":"12 % self == 0","message":"must divide 12","reason":"FieldValueForbidden"}]}`, `[1,2,3]`, `[5,0]`),
	newLeaf(`{"type":"number","minimum":0,"maximum":2.5,"exclusiveMaximum":true}`, `[0,1,0.5,2.25,1e-07]`, `[2.5,-0.1,1e+30]`),
	newLeaf(`{"type":"number","x-kubernetes-validations":[{"rule":"self * 2.0 < 9.0"}]}`, `[1,1.5,4.0]`, `[4.5,5]`),
	newLeaf(`{"type":"boolean"}`, `[true,false]`, `["true",0]`),
}

// opaque leaves cannot be the items of a set.
var opaque = []*leaf{
	newLeaf(`{"x-kubernetes-int-or-string":true}`, `[1,80,"http","50%"]`, `[1.5,true]`),
	newLeaf(`{"x-kubernetes-int-or-string":true,"anyOf":[{"type":"integer"},{"type":"string"}],"maxLength":5,"pattern":"^[0-9]+%$"}`, `[1,"5%","100%"]`, `["5",false]`),
	newLeaf(`{"x-kubernetes-int-or-string":true,"maxLength":8,"x-kubernetes-validations":[{"rule":"type(self) == int ? self > 0 : self != ''"}]}`, `[1,"a"]`, `[0,""]`),
	newLeaf(`{"x-kubernetes-preserve-unknown-fields":true}`, `[1,"a",[1,null],{"a":{"b":null}},{}]`, `[null]`),
	newLeaf(`{"type":"object","x-kubernetes-preserve-unknown-fields":true}`, `[{},{"a":1},{"a":{"b":[1.5]},"c":null}]`, `["a",[]]`),
	newLeaf(`{"type":"object","x-kubernetes-embedded-resource":true,"x-kubernetes-preserve-unknown-fields":true}`,
		`[{"apiVersion":"v1","kind":"Pod"},{"apiVersion":"apps/v1","kind":"Deployment","metadata":{"name":"a","labels":{"a":"b"}},"spec":{"any":1}}]`,
		`[{"kind":"Pod"},{"apiVersion":"a/b/c","kind":"Pod"},{"apiVersion":"v1","kind":"no kind"},{"apiVersion":"v1","kind":"Pod","metadata":{"name":"a/b"}},
		  {"apiVersion":"v1","kind":"Pod","metadata":{"typo":1}},{"apiVersion":"v1","kind":"Pod","metadata":{"labels":{"a":1}}}]`),
	newLeaf(`{"type":"object","x-kubernetes-embedded-resource":true,"properties":{"spec":{"type":"object","properties":{"size":{"type":"integer","default":1}}}},
		"x-kubernetes-validations":[{"rule":"self.kind != 'Secret'","message":"no secrets"}]}`,
		`[{"apiVersion":"v1","kind":"Pod","spec":{"size":2}},{"apiVersion":"v1","kind":"Job","metadata":{"name":"a"},"spec":{}}]`,
		`[{"apiVersion":"v1","kind":"Secret"},{"apiVersion":"v1"},{"apiVersion":"v1","kind":"Pod","typo":1}]`),
}

// hidden leaves have rules in places that a server's CEL cannot see, and some in places that it can.
var hidden = []*leaf{
	newLeaf(`{"x-kubernetes-preserve-unknown-fields":true,"properties":{"size":{"type":"integer","maximum":9,"x-kubernetes-validations":[{"rule":"self < 5"}]}}}`,
		`[{"size":1},{"size":7},"a",[]]`, `[{"size":10},{"size":"a"}]`),
	newLeaf(`{"type":"array","maxItems":4,"items":{"x-kubernetes-preserve-unknown-fields":true,"properties":{"on":{"type":"boolean","x-kubernetes-validations":[{"rule":"self"}]}}}}`,
		`[[{"on":true}],[{"on":false},1]]`, `[[{"on":1}]]`),
	newLeaf(`{"type":"object","x-kubernetes-embedded-resource":true,"x-kubernetes-preserve-unknown-fields":true,"properties":{"metadata":{"type":"object","properties":{
		"name":{"type":"string","maxLength":8,"x-kubernetes-validations":[{"rule":"self != 'x'"}]},
		"namespace":{"type":"string","maxLength":8,"x-kubernetes-validations":[{"rule":"self != 'x'"}]}}}}}`,
		`[{"apiVersion":"v1","kind":"Pod","metadata":{"name":"a"}},{"apiVersion":"v1","kind":"Pod","metadata":{"name":"a","namespace":"x"}}]`,
		`[{"apiVersion":"v1","kind":"Pod","metadata":{"name":"x"}},{"apiVersion":"v1","kind":"Pod","metadata":{"namespace":"much-too-long"}}]`),
}

// strangers are wrong for most schemas.
var strangers = parse[[]any](`[null,null,"text",7,0.5,true,[],{}]`)
