package overlay

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

// kustomize's errors quote patches, literals and whole objects. So we pass on none of their text
// but the names of an object, and say in words of our own which of these they are.

// objectID is how kustomize names an object: Kind.version.group/name.namespace.
const objectID = `([A-Z]\w*\.(?:v\w+|\[noVer\])\.[\w.\[\]-]+/[\w.:\[\]${}-]+)`

// causes go from the innermost part of an error to the outer ones. A sentence gets the pattern's groups.
var causes = []struct{ pattern, sentence string }{
	{`already registered id: ` + objectID, "two of its resources are the $1"},
	{`no matches for (?:\w+ )?` + objectID, "a patch is for the $1, which is not among its resources"},
	{`multiple matches for (?:\w+ )?` + objectID, "a patch is for the $1, and several objects have had that name"},
	{`id resid.ResId\{.*?Kind:"(\w+)".*?Name:"([\w.-]*)".*does not exist; cannot merge`, "a generator is to merge or replace the $1 $2, which no base has"},
	{`id resid.ResId\{.*?Kind:"(\w+)".*?Name:"([\w.-]*)".*exists; can not use behavior`, "the $1 $2 exists already, so its generator needs behavior: merge or replace"},
	{`illegally repeats the key`, "a generator has one key twice"},
	{`has invalid utf8 bytes`, "a line is not UTF-8, in a generator's env file"},
	{`is not in or below`, "a file that it names is not in or below its folder"},
	{`cycle detected`, "it takes in a folder that it lies in"},
	{`kustomization.yaml is empty`, "the kustomization is empty"},
	{`multiple kustomization files`, "the folder has several kustomization files"},
	{`expected kind .* for path`, "a component is listed among the resources, or a base among the components"},
	{`Failed to read kustomization file`, "its apiVersion or its kind is not kustomize's"},
	{`missing metadata.name`, "an object or a patch has no metadata.name"},
	{`missing kind in object|missing Resource metadata`, "an object or a patch has no kind"},
	{`produces ID conflict`, "its namespace gives two objects the same name"},
	{`must specify a target for`, "a JSON patch has no target"},
	{`not allowed to set .patches.target`, "a patch with a target has several documents"},
	{`must specify one of patch and path|can't be set at the same time`, "a patch needs either patch or path"},
	{`unable to parse SM or JSON patch|MalformedYAMLError`, "a patch is not valid YAML, or is neither a JSON patch nor an object with a kind and a name"},
	{`(add|remove|replace|move|copy|test) operation does not apply`, "the $1 operation of a JSON patch has a path that its target lacks"},
	{`testing value .* failed`, "the test operation of a JSON patch fails"},
	{`options.index \d+ is out of bounds`, "the index of a replacement is past the end of its value"},
	{`nothing selected by`, "the source of a replacement is not among its resources"},
	{`multiple matches for selector`, "the source of a replacement matches several objects"},
	{`is missing for replacement source`, "the source of a replacement lacks its fieldPath"},
	{`unable to find (or create )?field .* in replacement target`, "a target of a replacement lacks one of its fieldPaths"},
	{`does not match a config with the following GVK`, "an item of replicas names no workload"},
	{`field specified in var|cannot be mapped to a field|var '.*' already encountered`, "one of its vars is defined twice, or names no field"},
	{`duplicate merge key|conflicting merge keys|does not contain declared merge key`, "a list that a patch merges has an item with no key, or one key twice"},
	{`found multiple possible referrals`, "a reference could be to several objects"},
	{`wrong node kind|expected sequence or mapping node|wrong Node Kind`, "a field that it changes is of another type than kustomize expects"},
	{`file does not exist|no such file`, "a file that it names does not exist"},
	{`trouble configuring builtin (\w+(?:Transformer|Generator))`, "the settings of its $1 are not valid"},
	{`^it panicked`, "kustomize crashes on it"},
}

// explain returns our own error for one of kustomize's, at the innermost layer that it names.
func (b *builder) explain(root *layer, err error) error {
	text, at, innermost := err.Error(), root, -1
	for dir, l := range b.layers {
		if i := strings.LastIndex(text, "path '"+dir+"'"); i > innermost {
			at, innermost = l, i
		}
	}
	sentence := "the cause is not shown, since it may quote a Secret; kustomize build prints it"
	for _, cause := range causes {
		pattern := regexp.MustCompile("(?s)" + cause.pattern)
		if found := pattern.FindStringSubmatchIndex(text); found != nil {
			sentence = noPart.Replace(string(pattern.ExpandString(nil, cause.sentence, text, found)))
			break
		}
	}
	return &manifest.Error{Position: at.position(), Err: fmt.Errorf("kustomize cannot build it: %s", sentence)}
}

var (
	noPart = strings.NewReplacer(".[noGrp]", "", ".[noVer]", "", ".[noNs]", "")

	unknownField = regexp.MustCompile(`unknown field "(.*)"$`)
	mistyped     = regexp.MustCompile(`cannot unmarshal (\w+).* into Go struct field \w*\.([\w.]+) of type`)
)

// explainShape is for a kustomization that does not decode.
func explainShape(doc *manifest.Document, err error) error {
	at, sentence := doc.Position(), "it does not have the shape that kustomize reads"
	if found := mistyped.FindStringSubmatch(err.Error()); found != nil {
		sentence = fmt.Sprintf("%s has a value of the wrong type (%s)", found[2], found[1])
	} else if found := unknownField.FindStringSubmatch(err.Error()); found != nil {
		sentence = fmt.Sprintf("unknown field %q", doc.Quote(found[1]))
		walk(nil, doc.Object(), func(path fieldref.Path, _ any) {
			if path[len(path)-1].Key == found[1] {
				at, _ = doc.Locate(path)
			}
		})
	}
	return &manifest.Error{Position: at, Err: fmt.Errorf("invalid kustomization: %s", sentence)}
}

// withoutCredentials cuts from a path that may be an address all that could hold a token.
func withoutCredentials(path string) string {
	if end := strings.IndexAny(path, "?#"); end >= 0 {
		path = path[:end]
	}
	return path[strings.LastIndex(path, "@")+1:]
}

// checkInlineLimits is for the patches and plugins that are written as text in a document.
func checkInlineLimits(doc *manifest.Document) (err error) {
	walk(nil, doc.Object(), func(path fieldref.Path, value any) {
		isValue := func(step fieldref.Step) bool {
			return step.Key == "literals" || slices.Contains(textKeys, strings.ToLower(step.Key))
		}
		if text, _ := value.(string); err == nil && strings.ContainsAny(text, "\n[{") && !slices.ContainsFunc(path, isValue) {
			if refusal := manifest.CheckLimits("", []byte(text)); refusal != nil {
				at, _ := doc.Locate(path)
				err = &manifest.Error{Position: at, Err: refusal.Err}
			}
		}
	})
	return err
}
