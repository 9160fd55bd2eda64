package overlay

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/konfig"

	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/manifest/fieldref"
)

// kustomize has no switch that keeps it from downloading a file or cloning a repository, so
// this file finds each place that would make it do so.
var (
	download   = regexp.MustCompile(`(?i)^([^=\n]*=)?https?:`)
	repository = regexp.MustCompile(`(?i)^(git::|(ssh|file)://|[a-z][a-z0-9-]*@.*[/:]|github\.com[/:])`)
)

// fileKeys are the keys that name files, in a kustomization and in a built-in plugin's configuration.
var fileKeys = []string{"path", "paths", "files", "env", "envs", "targetfilepath", "patchesstrategicmerge"}

// textKeys hold the user's own keys and values, which name no file.
var textKeys = []string{"annotations", "commonannotations", "labels", "commonlabels", "metadata"}

func remote(at manifest.Position, address string) error {
	return &manifest.Error{Position: at, Err: fmt.Errorf("%s is remote, and nothing is fetched; keep a copy beside the kustomization, as kustomize localize makes", address)}
}

func notRun(at manifest.Position, what string) error {
	return &manifest.Error{Position: at, Err: fmt.Errorf("%s is not run; build the overlay with kustomize, and check its output", what)}
}

func (l *layer) refuseOutsideWork() error {
	errs := downloadsIn(l.doc, nil, l.doc.Object(), false)
	for _, e := range l.entries("resources", "bases", "components", "generators", "transformers", "validators", "crds", "configurations") {
		if download.MatchString(e.text) || repository.MatchString(e.text) {
			errs = append(errs, remote(e.at, e.text))
		}
	}
	if len(l.HelmCharts) > 0 {
		errs = append(errs, notRun(l.at("helmCharts", 0), "Helm"))
	}
	if len(l.HelmChartInflationGenerator) > 0 {
		errs = append(errs, notRun(l.at("helmChartInflationGenerator", 0), "Helm"))
	}
	return errors.Join(errs...)
}

// downloadsIn looks below path. Keys are matched as kustomize's decoder matches them, in any case.
func downloadsIn(doc *manifest.Document, path fieldref.Path, value any, namesFile bool) (errs []error) {
	switch value := value.(type) {
	case string:
		if at, _ := doc.Locate(path); namesFile && download.MatchString(value) {
			errs = append(errs, remote(at, value))
		}
	case []any:
		for i, item := range value {
			errs = append(errs, downloadsIn(doc, path.At(i), item, namesFile)...)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			if among := func(known string) bool { return strings.EqualFold(known, key) }; !slices.ContainsFunc(textKeys, among) {
				errs = append(errs, downloadsIn(doc, path.Child(key), value[key], slices.ContainsFunc(fileKeys, among))...)
			}
		}
	}
	return errs
}

// refusePlugins lets through the plugins that are built into kustomize and stay on this machine.
func (b *builder) refusePlugins(l *layer) error {
	var errs []error
	for _, e := range l.entries("generators", "transformers", "validators") {
		configs, err := b.pluginsAt(l, e)
		errs = append(errs, err)
		for _, config := range configs {
			if config.APIVersion != konfig.BuiltinPluginApiVersion || strings.HasPrefix(config.Kind, "HelmChart") {
				errs = append(errs, notRun(e.at, "the plugin "+config.Kind))
			} else if found := downloadsIn(config, nil, config.Object(), false); found != nil {
				errs = append(errs, &manifest.Error{Position: e.at, Err: errors.Unwrap(found[0])})
			}
		}
	}
	return errors.Join(errs...)
}

// pluginsAt returns the configurations that are in a file, built from a folder, or written in place.
func (b *builder) pluginsAt(l *layer, e entry) ([]*manifest.Document, error) {
	switch info, err := os.Stat(l.resolve(e.text)); {
	case strings.Contains(e.text, "\n") || strings.HasPrefix(e.text, "{"):
		return manifest.Parse(e.at.String(), []byte(e.text))
	case err != nil:
		return nil, &manifest.Error{Position: e.at, Err: fmt.Errorf("%s: %w", e.text, errors.Unwrap(err))}
	case info.IsDir():
		return b.build(l.resolve(e.text))
	}
	set, err := manifest.FindFiles(l.resolve(e.text)).Read()
	return set.Documents, err
}
