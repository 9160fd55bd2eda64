package repository

import (
	"encoding/base64"
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/admitsim/admitsim/internal/deploy/client"
	"github.com/admitsim/admitsim/internal/deploy/object"
	"github.com/admitsim/admitsim/internal/manifest"
)

var configMapKind = schema.GroupKind{Kind: "ConfigMap"}

// variables are those of one Kustomization.
type variables struct {
	// known is nil if nothing is substituted.
	known map[string]string
	// unknown have a value that only the cluster has, and secret one from a Secret.
	unknown, secret sets.Set[string]
	// mayBeMore says that the cluster may have variables of any other name.
	mayBeMore bool
}

func (t *tree) variablesOf(k *kustomization) variables {
	if k.doc == nil {
		return variables{known: t.Vars}
	}
	v, post := variables{known: map[string]string{}, unknown: sets.New(k.inherited...), secret: sets.New[string]()}, k.spec.PostBuild
	set := func(name, value string) {
		v.known[name] = strings.ReplaceAll(value, "\n", "")
		if v.unknown.Delete(name); strings.HasPrefix(value, "ENC[") || slices.ContainsFunc(referencesIn(value), sets.New(k.inherited...).Has) {
			v.unknown.Insert(name)
		}
	}
	for _, ref := range post.SubstituteFrom {
		doc := t.values[k.resolve(schema.GroupKind{Kind: ref.Kind}, ref)]
		if v.mayBeMore = v.mayBeMore || doc == nil; doc == nil {
			continue
		}
		for name, value := range valuesOf(doc) {
			if set(name, value); kindOf(doc) == object.SecretKind {
				v.secret.Insert(name)
			}
		}
	}
	if len(post.SubstituteFrom)+len(post.Substitute) > 0 {
		for name, value := range t.Vars {
			set(name, value)
		}
	}
	for name, value := range post.Substitute {
		set(name, value)
	}
	if len(v.known) == 0 && (v.mayBeMore || post.SubstituteStrategy == "Always") {
		v.known["_"] = "" // with no variable at all, Flux would leave $${NAME} as it is
	}
	return v
}

// markForFlux is for a repository of Flux's that is checked without Flux.
func (r *Reader) markForFlux(all []*Deployment) {
	var docs []*manifest.Document
	for _, d := range all {
		docs = append(docs, d.Docs...)
	}
	if !slices.ContainsFunc(docs, isKustomization) {
		return
	}
	for _, doc := range docs {
		r.Deploy.Add(doc, object.Origin{NeedsFlux: len(variables{}.usedBy(doc)) > 0 || given(doc).Mentions(`"ENC[`)})
	}
}

func valuesOf(doc *manifest.Document) map[string]string {
	values, fields := map[string]string{}, doc.Object()
	for _, field := range []string{"data", "stringData"} {
		entries, _ := fields[field].(map[string]any)
		for name := range entries {
			values[name] = object.Text(entries, name)
			if decoded, err := base64.StdEncoding.DecodeString(values[name]); err == nil && field == "data" && doc.Kind == "Secret" {
				values[name] = string(decoded)
			}
		}
	}
	return values
}

// variableReference has an even number of dollars if it is escaped.
var variableReference = regexp.MustCompile(`(\$+)\{#?([_a-zA-Z]\w*)`)

func referencesIn(text string) (names []string) {
	for _, found := range variableReference.FindAllStringSubmatch(text, -1) {
		if len(found[1])%2 == 1 && !slices.Contains(names, found[2]) {
			names = append(names, found[2])
		}
	}
	return names
}

func (v variables) usedBy(doc *manifest.Document) []string {
	o := given(doc)
	if !o.Mentions("${") || o.Mentions(`"kustomize.toolkit.fluxcd.io/substitute":"disabled"`) {
		return nil
	}
	return referencesIn(string(doc.JSON()))
}

// lackedBy returns the variables of a manifest that only the cluster has.
func (v variables) lackedBy(doc *manifest.Document) []string {
	return slices.DeleteFunc(v.usedBy(doc), func(name string) bool {
		_, isKnown := v.known[name]
		return !v.unknown.Has(name) && (isKnown || !v.mayBeMore)
	})
}

func (v variables) secretsIn(doc *manifest.Document) (values []string) {
	for _, name := range v.usedBy(doc) {
		if v.secret.Has(name) {
			values = append(values, v.known[name])
		}
	}
	return values
}

// substitute puts in the variables that are known, and leaves a reference to each of the others.
func (v variables) substitute(doc *manifest.Document) (*manifest.Document, error) {
	vars := map[string]string{}
	maps.Copy(vars, v.known)
	for _, name := range v.lackedBy(doc) {
		vars[name] = "${" + name + "}"
	}
	o := whole(doc)
	err := client.BuildAsFlux(o, vars)
	return o.Doc, err
}
