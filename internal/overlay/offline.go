package overlay

import (
	"errors"
	"fmt"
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

// host is all that is shown of an address, since its other parts may hold a token.
var host = regexp.MustCompile(`^(?:[^/]*//)?([a-zA-Z0-9-]+(?:\.[a-zA-Z0-9-]+)+)`)

func isRemote(path string) bool { return download.MatchString(path) || repository.MatchString(path) }

func remote(at manifest.Position, address string) error {
	what := "this"
	if found := host.FindStringSubmatch(address); found != nil && !strings.Contains(address, "@") {
		what = "this address at " + found[1]
	}
	return &manifest.Error{Position: at, Err: fmt.Errorf("%s is remote, and nothing is fetched; keep a copy beside the kustomization, as kustomize localize makes", what)}
}

func notRun(at manifest.Position, what string) error {
	return &manifest.Error{Position: at, Err: fmt.Errorf("%s is not run; build the overlay with kustomize, and check its output", what)}
}

func (l *layer) refuseOutsideWork() error {
	var errs []error
	for _, doc := range []*manifest.Document{l.doc, l.flux} {
		if doc != nil {
			errs = append(errs, checkInlineLimits(doc))
		}
	}
	if l.doc != nil {
		errs = append(errs, downloadsIn(l.doc)...)
	}
	for i, p := range l.Patches {
		if l.flux != nil && i >= l.own["patches"] && p.Path != "" {
			errs = append(errs, &manifest.Error{Position: l.at("patches", i), Err: errors.New("a patch of a Flux Kustomization has no path")})
		}
	}
	for _, e := range l.entries(pathLists...) {
		if isRemote(e.text) {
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

func downloadsIn(doc *manifest.Document) (errs []error) {
	walk(nil, doc.Object(), func(path fieldref.Path, value any) {
		if text, _ := value.(string); download.MatchString(text) && namesFile(path) {
			at, _ := doc.Locate(path)
			errs = append(errs, remote(at, text))
		}
	})
	return errs
}

// namesFile matches keys as kustomize's decoder does, in any case.
func namesFile(path fieldref.Path) (names bool) {
	for _, step := range path {
		among := func(known string) bool { return strings.EqualFold(known, step.Key) }
		if slices.ContainsFunc(textKeys, among) {
			return false
		} else if !step.IsIndex {
			names = slices.ContainsFunc(fileKeys, among)
		}
	}
	return names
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
			} else if found := downloadsIn(config); found != nil {
				errs = append(errs, &manifest.Error{Position: e.at, Err: errors.Unwrap(found[0])})
			} else if g, ok := generatorIn(config, e.at); ok {
				errs = append(errs, b.checkGenerator(l, g))
			} else {
				errs = append(errs, checkInlineLimits(config))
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
		return nil, &manifest.Error{Position: e.at, Err: fmt.Errorf("%s: %w", withoutCredentials(e.text), errors.Unwrap(err))}
	case info.IsDir():
		return b.build(Overlay{Dir: l.resolve(e.text)})
	}
	set, err := manifest.FindFiles(l.resolve(e.text)).Read()
	return set.Documents, err
}
