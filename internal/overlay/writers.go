package overlay

import (
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/kustomize/api/types"

	"github.com/admitsim/admitsim/internal/apiserver/api"
	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

// A field is a place in a built object.
type field struct {
	object map[string]any
	path   fieldref.Path
}

func (f field) isScalar() bool {
	value, _ := f.path.Get(f.object)
	_, isMapping := value.(map[string]any)
	_, isList := value.([]any)
	return !isMapping && !isList
}

// mergeKeys tell the items of Kubernetes' lists apart, wherever a patch has put them.
var mergeKeys = []string{"mountPath", "containerPort", "name", "port", "ip", "topologyKey", "type"}

// in returns where a document has the field, and whether with the same value.
func (f field) in(doc *manifest.Document) (at manifest.Position, same, present bool) {
	if doc == nil {
		return at, false, false
	}
	var (
		built, written any = f.object, doc.Object()
		path           fieldref.Path
	)
	for _, step := range f.path {
		built, _ = fieldref.Path{step}.Get(built)
		if items, isList := written.([]any); isList && step.IsIndex {
			step.Index = counterpart(items, built, step.Index)
		}
		if written, present = (fieldref.Path{step}).Get(written); !present {
			return at, false, false
		}
		path = append(path, step)
	}
	at, _ = doc.Locate(path)
	return at, reflect.DeepEqual(built, written), true
}

// counterpart returns the index that a built item has among the written ones, or -1.
func counterpart(written []any, built any, index int) int {
	if i := slices.IndexFunc(written, func(item any) bool { return reflect.DeepEqual(item, built) }); i >= 0 {
		if index < len(written) && reflect.DeepEqual(written[index], built) {
			return index
		}
		return i
	}
	fields, _ := built.(map[string]any)
	for _, key := range mergeKeys {
		if fields[key] != nil {
			return slices.IndexFunc(written, func(item any) bool {
				other, _ := item.(map[string]any)
				return reflect.DeepEqual(other[key], fields[key])
			})
		}
	}
	return index
}

// A patch is one document of a strategic merge patch, or a whole JSON patch.
type patch struct {
	doc    *manifest.Document
	target *types.Selector
	// inline is where a patch is written that has no file of its own.
	inline manifest.Position
}

// readPatches passes over a patch that cannot be read, which is kustomize's to report.
//
//nolint:staticcheck // kustomize still reads the deprecated lists
func (l *layer) readPatches() (patches []patch) {
	add := func(p types.Patch, at manifest.Position) {
		name, data := at.File, []byte(p.Patch)
		if p.Path != "" {
			name, at = filepath.ToSlash(l.resolve(p.Path)), manifest.Position{}
			data, _ = manifest.ReadFile(name, api.MaxRequestBytes) // a larger one is not worth its positions
		}
		for _, doc := range manifest.ParseFragments(name, data) {
			patches = append(patches, patch{doc, p.Target, at})
		}
	}
	for i, text := range l.PatchesStrategicMerge {
		p := types.Patch{Path: string(text)}
		if strings.Contains(p.Path, "\n") {
			p = types.Patch{Patch: p.Path}
		}
		add(p, l.at("patchesStrategicMerge", i))
	}
	for i, p := range l.Patches {
		add(p, l.at("patches", i, "patch"))
	}
	for i, p := range l.PatchesJson6902 {
		add(p, l.at("patchesJson6902", i, "patch"))
	}
	return patches
}

func (p patch) appliesTo(o *origin) bool {
	if p.target == nil {
		return p.doc.Kind == o.kind && slices.Contains(o.names, p.doc.Name)
	}
	matches := func(pattern, text string) bool {
		matched, _ := regexp.MatchString("^(?:"+pattern+")$", text)
		return matched || pattern == ""
	}
	return matches(p.target.Kind, o.kind) && slices.ContainsFunc(o.names, func(name string) bool { return matches(p.target.Name, name) })
}

// writes returns where the patch gives the field the value that it has.
func (p patch) writes(f field, o *origin) (at manifest.Position, found bool) {
	if !p.appliesTo(o) {
		return at, false
	}
	var operations []map[string]any
	if json.Unmarshal(p.doc.JSON(), &operations) == nil {
		at, found = p.operationOn(f, operations)
	} else {
		var same, present bool
		at, same, present = f.in(p.doc)
		found = same || present && !f.isScalar()
	}
	if p.inline.File == "" {
		return at, found
	}
	// The lines of a block follow its key. A patch of one line may be in quotes beside the key.
	if !strings.Contains(strings.TrimSpace(p.doc.Text()), "\n") {
		return p.inline, found
	}
	return manifest.Position{File: p.inline.File, Line: p.inline.Line + at.Line}, found
}

func (p patch) operationOn(f field, operations []map[string]any) (at manifest.Position, found bool) {
	built, _ := f.path.Get(f.object)
	for i, operation := range slices.Backward(operations) {
		pointer, _ := operation["path"].(string)
		below, leadsThere := cutPointer(f.path, pointer)
		if value, has := below.Get(operation["value"]); leadsThere && has && operation["op"] != "test" && reflect.DeepEqual(value, built) {
			at, _ = p.doc.Locate(slices.Concat(fieldref.Path{}.At(i).Child("value"), below))
			return at, true
		}
	}
	return at, false
}

var unescapePointer = strings.NewReplacer("~1", "/", "~0", "~")

// cutPointer returns the rest of a path that starts with a JSON pointer.
func cutPointer(path fieldref.Path, pointer string) (fieldref.Path, bool) {
	for _, token := range strings.Split(pointer, "/")[1:] {
		if len(path) == 0 {
			return nil, false
		}
		step := path[0]
		if step.IsIndex && token != "-" && token != strconv.Itoa(step.Index) || !step.IsIndex && step.Key != unescapePointer.Replace(token) {
			return nil, false
		}
		path = path[1:]
	}
	return path, true
}

// transformer returns where the kustomization's own keys set the field.
func (l *layer) transformer(f field, o *origin) (manifest.Position, bool) {
	value, _ := f.path.Get(f.object)
	text, _ := value.(string)
	key := f.path[len(f.path)-1].Key
	var candidates []fieldref.Path
	consider := func(applies bool, path fieldref.Path) {
		if applies {
			candidates = append(candidates, path)
		}
	}
	top := fieldref.Path{}.Child
	for i, image := range l.Images {
		consider(key == "image" && (strings.HasPrefix(text, image.Name) || image.NewName != "" && strings.HasPrefix(text, image.NewName)), top("images").At(i))
	}
	for i, replicas := range l.Replicas {
		consider(key == "replicas" && value == replicas.Count && slices.Contains(o.names, replicas.Name), top("replicas").At(i).Child("count"))
	}
	for i, labels := range l.Labels {
		consider(text != "" && labels.Pairs[key] == text, top("labels").At(i).Child("pairs").Child(key))
	}
	consider(text != "" && l.CommonLabels[key] == text, top("commonLabels").Child(key)) //nolint:staticcheck // kustomize still reads it
	consider(text != "" && l.CommonAnnotations[key] == text, top("commonAnnotations").Child(key))
	consider(key == "namespace" && text != "" && l.Namespace == text, top("namespace"))
	consider(f.path.String() == "metadata.name" && l.NamePrefix != "", top("namePrefix"))
	consider(f.path.String() == "metadata.name" && l.NameSuffix != "", top("nameSuffix"))
	if len(candidates) == 0 {
		return manifest.Position{}, false
	}
	return l.locate(candidates[0])
}
