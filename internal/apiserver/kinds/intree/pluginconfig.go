package intree

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/apiserver/pkg/admission"
	"k8s.io/apiserver/pkg/admission/plugin/resourcequota"
	apiserverv1 "k8s.io/apiserver/pkg/apis/apiserver/v1"
	apiserverv1alpha1 "k8s.io/apiserver/pkg/apis/apiserver/v1alpha1"
	"k8s.io/kubernetes/plugin/pkg/admission/podnodeselector"
	"k8s.io/kubernetes/plugin/pkg/admission/podtolerationrestriction"
	"k8s.io/kubernetes/plugin/pkg/admission/security/podsecurity"
	kjson "sigs.k8s.io/json"

	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/internal/apiserver/live"
	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
	"github.com/admitsim/admitsim/internal/trace"
)

// PluginConfig holds the configuration of plugins as JSON, by their names.
type PluginConfig map[string]string

// configurable makes the plugins whose configuration is simulated.
var configurable = map[string]func(view *live.View, config []byte) (admission.Interface, error){
	podsecurity.PluginName:              withConfig(podsecurity.PluginName),
	podtolerationrestriction.PluginName: withConfig(podtolerationrestriction.PluginName),
	podnodeselector.PluginName:          newNodeSelectors,
	resourcequota.PluginName:            newLimitedQuotas,
}

func withConfig(name string) func(*live.View, []byte) (admission.Interface, error) {
	return func(view *live.View, config []byte) (admission.Interface, error) {
		return newStock(view, name, bytes.NewReader(config))
	}
}

// newNodeSelectors reads the configuration first, since upstream's plugin passes over a mistake in it.
func newNodeSelectors(view *live.View, config []byte) (admission.Interface, error) {
	var selectors struct {
		ByNamespace map[string]string `json:"podNodeSelectorPluginConfig"`
	}
	if err := unmarshalStrictly(config, &selectors); err != nil {
		return nil, err
	}
	return withConfig(podnodeselector.PluginName)(view, config)
}

func unmarshalStrictly[T any](data []byte, into *T) error {
	unknown, err := kjson.UnmarshalStrict(data, into)
	return errors.Join(append(unknown, err)...)
}

// ReadPluginConfig reads the file of --admission-control-config-file. It is stricter than the
// server, which passes over an entry that no plugin asks for.
func ReadPluginConfig(doc *manifest.Document) (PluginConfig, error) {
	const kind = "AdmissionConfiguration"
	if written := apiserver.KindOf(doc); written != apiserverv1.SchemeGroupVersion.WithKind(kind) && written != apiserverv1alpha1.SchemeGroupVersion.WithKind(kind) {
		return nil, apiserver.Problem(doc, fmt.Errorf("it is not an %s %s", apiserverv1.SchemeGroupVersion, kind))
	}
	var file apiserverv1.AdmissionConfiguration // v1alpha1 has the same fields
	if err := unmarshalStrictly(doc.JSON(), &file); err != nil {
		return nil, apiserver.Locate(doc, err)
	}
	config := PluginConfig{}
	var problems []error
	for i, entry := range file.Plugins {
		if err := config.add(entry, filepath.Dir(doc.Position().File)); err != nil {
			at, _ := doc.Locate(fieldref.Path{}.Child("plugins").At(i))
			problems = append(problems, &manifest.Error{Position: at, Err: err})
		}
	}
	return config, errors.Join(problems...)
}

func (c PluginConfig) add(entry apiserverv1.AdmissionPluginConfiguration, dir string) error {
	if err := checkPlugin(entry.Name, false, false); err != nil {
		return err
	}
	if configurable[entry.Name] == nil {
		return trace.Unsupported("the configuration of %s; take it out, and keep those of %s",
			entry.Name, strings.Join(slices.Sorted(maps.Keys(configurable)), ", "))
	}
	if _, twice := c[entry.Name]; twice {
		return fmt.Errorf("%s is configured twice", entry.Name)
	}
	data, err := configurationOf(entry, dir)
	if err == nil {
		c[entry.Name] = string(data)
		err = c.try(entry.Name)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", entry.Name, err)
	}
	return nil
}

func configurationOf(entry apiserverv1.AdmissionPluginConfiguration, dir string) ([]byte, error) {
	path := entry.Path
	switch {
	case entry.Configuration != nil:
		return entry.Configuration.Raw, nil
	case path == "":
		return nil, errors.New("it has neither a configuration nor a path")
	case !filepath.IsAbs(path):
		path = filepath.Join(dir, path)
	}
	data, _, err := manifest.ReadText(path)
	if err != nil {
		return nil, err
	}
	doc, err := manifest.ParseFragment(path, data)
	if err != nil {
		return nil, err
	}
	return doc.JSON(), nil
}

// try sets a plugin up, so that its configuration is refused now and not at the first request.
func (c PluginConfig) try(name string) error {
	view, err := live.NewView()
	if err == nil {
		_, err = build(view, []string{name}, c)
	}
	return err
}
