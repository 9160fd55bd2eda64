package overlay

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/kustomize/api/types"

	"github.com/admitsim/admitsim/internal/apiserver/api"
	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/output/safefile"
)

// A generator makes a ConfigMap or a Secret. It is an item of a kustomization, or a plugin.
type generator struct {
	types.KvPairSources
	isSecret bool
	at       manifest.Position
}

func (l *layer) generators() (all []generator) {
	for i, each := range l.ConfigMapGenerator {
		all = append(all, generator{each.KvPairSources, false, l.at("configMapGenerator", i)})
	}
	for i, each := range l.SecretGenerator {
		all = append(all, generator{each.KvPairSources, true, l.at("secretGenerator", i)})
	}
	return all
}

// files returns the paths of a generator's files, and then those of its env files.
func (g generator) files() (whole, envs []string) {
	for _, source := range g.FileSources {
		whole = append(whole, source[strings.Index(source, "=")+1:])
	}
	if envs = g.EnvSources; g.EnvSource != "" {
		envs = append(slices.Clone(envs), g.EnvSource)
	}
	return whole, envs
}

// checkGenerator finds the mistakes that kustomize or the server would report with a value.
func (b *builder) checkGenerator(l *layer, g generator) error {
	var errs []error
	fail := func(format string, args ...any) {
		errs = append(errs, &manifest.Error{Position: g.at, Err: fmt.Errorf(format, args...)})
	}
	for i, literal := range g.LiteralSources {
		if key, _, found := strings.Cut(literal, "="); !found || key == "" || g.isSecret && len(validation.IsConfigMapKey(key)) > 0 {
			fail("literal %d, %s, is not KEY=VALUE with a key of letters, digits, '-', '_' and '.'", i+1, manifest.Masked)
		}
	}
	whole, envs := g.files()
	for i, name := range slices.Concat(whole, envs) {
		info, err := os.Stat(l.resolve(name))
		switch {
		case download.MatchString(name): // which has its own error
		case err != nil && g.isSecret: // it may be a literal in the wrong list
			fail("file %d of the generator, %s: %w", i+1, manifest.Masked, errors.Unwrap(err))
		case err != nil:
			fail("%s: %w", name, errors.Unwrap(err))
		case info.Size() > api.MaxRequestBytes || !info.Mode().IsRegular() && !info.IsDir():
			fail("%s is too large, or no regular file: the API server's limit for a request is %d MiB", name, api.MaxRequestBytes>>20)
		case g.isSecret && i < len(whole):
			b.willRead(l.resolve(name), asSecretFile)
		case g.isSecret:
			b.willRead(l.resolve(name), asSecretEnv)
		default:
			b.willRead(l.resolve(name), asItIs)
		}
	}
	return errors.Join(errs...)
}

func (b *builder) willRead(file string, as use) {
	identity := safefile.Identity(file)
	b.disk.uses[identity] = max(b.disk.uses[identity], as)
}

// markEncrypted makes a Secret with values from encrypted files look as if SOPS had encrypted it as a whole.
func markEncrypted(built *manifest.Document) *manifest.Document {
	encoded := base64.StdEncoding.EncodeToString([]byte(encrypted))
	if built.Kind != "Secret" || !strings.Contains(string(built.JSON()), encoded) {
		return built
	}
	object := built.Object()
	data, _ := object["data"].(map[string]any)
	for key, value := range data {
		if value == encoded {
			data[key], object["sops"] = encrypted, map[string]any{}
		}
	}
	return built.Rewritten(object)
}

// generatorIn returns the generator that a built-in plugin's configuration is, if it is one.
func generatorIn(config *manifest.Document, at manifest.Position) (g generator, ok bool) {
	g = generator{isSecret: config.Kind == "SecretGenerator", at: at}
	return g, (g.isSecret || config.Kind == "ConfigMapGenerator") && json.Unmarshal(config.JSON(), &g.KvPairSources) == nil
}
