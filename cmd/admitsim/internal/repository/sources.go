package repository

import (
	"cmp"
	"encoding/json"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/admitsim/admitsim/internal/deploy/object"
	"github.com/admitsim/admitsim/internal/manifest"
	"github.com/admitsim/admitsim/internal/output/safefile"
)

// This file says which files a Kustomization gets from its source.

// fluxSystem is Flux's namespace, and its name for the source that it was set up from.
const fluxSystem = "flux-system"

// gitRoot returns the root of the git repository that a folder is in, or else the working folder.
func gitRoot(dir string) string {
	for _, above := range ancestors(dir) {
		if _, err := os.Lstat(filepath.Join(above, ".git")); err == nil {
			return above
		}
	}
	return safefile.Identity(".")
}

func (r *Reader) rootOfInput(dir string) string {
	if r.entries == nil {
		r.entries = map[string]string{}
	}
	r.entries[dir] = gitRoot(dir)
	return r.entries[dir]
}

// rootOfOld allows for a copy of the base branch that is no git repository of its own. Its root is
// then as far above its Kustomizations as that of the inputs is above theirs.
func (r *Reader) rootOfOld(dir string) string {
	root, longest := gitRoot(dir), 0
	for entry, inputRoot := range r.entries {
		below := strings.TrimPrefix(entry, inputRoot)
		if copied, same := strings.CutSuffix(dir, below); same && len(below) > longest {
			root, longest = copied, len(below)
		}
	}
	return root
}

// sources are those of Flux, by their kinds and names.
type sources struct {
	// urls are those of the GitRepositories, and copies say how an ArtifactGenerator makes an artifact.
	urls   map[string]string
	copies map[string][]artifactCopy
	// roots has the folder of each source that has turned out to be this repository.
	roots map[reference]string
}

type artifactCopy struct {
	source   reference
	from, to string
}

func newSources() *sources {
	return &sources{urls: map[string]string{}, copies: map[string][]artifactCopy{}, roots: map[reference]string{}}
}

func (s *sources) add(docs []*manifest.Document) {
	for _, doc := range docs {
		switch {
		case !strings.HasSuffix(kindOf(doc).Group, ".fluxcd.io"):
		case doc.Kind == "GitRepository":
			s.urls[doc.Name] = object.Text(doc.Object(), "spec", "url")
		case doc.Kind == "ArtifactGenerator":
			s.addArtifacts(doc)
		}
	}
}

// wholeFolder matches the two ends of a copy that takes a folder as it is.
var wholeFolder = regexp.MustCompile(`^@([\w-]+)/([^*?\[{]*?)(?:\*\*)?$`)

func (s *sources) addArtifacts(doc *manifest.Document) {
	var generator struct {
		Spec struct {
			Sources []struct {
				reference
				Alias string
			}
			Artifacts []struct {
				Name string
				Copy []struct{ From, To string }
			}
		}
	}
	_ = json.Unmarshal(doc.JSON(), &generator) // what is mistyped makes no artifact
	for _, artifact := range generator.Spec.Artifacts {
		var copies []artifactCopy
		for _, each := range artifact.Copy {
			from, to := wholeFolder.FindStringSubmatch(each.From), wholeFolder.FindStringSubmatch(each.To)
			for _, source := range generator.Spec.Sources {
				if from != nil && to != nil && source.Alias == from[1] {
					copies = append(copies, artifactCopy{source.reference, from[2], path.Clean("/" + to[2])})
				}
			}
		}
		s.copies[artifact.Name] = copies
	}
}

// pathOf returns the identity of a Kustomization's folder, and whether its source is the repository at root.
// It is if it is called flux-system, or if it has a path that is here too and no URL that says otherwise.
func (s *sources) pathOf(k *kustomization, root string) (dir string, ours bool) {
	source, below := k.spec.SourceRef, path.Clean("/"+k.spec.Path)
	if source.Kind == "ExternalArtifact" {
		for _, c := range slices.Backward(s.copies[source.Name]) {
			if rest, ok := strings.CutPrefix(below+"/", strings.TrimSuffix(c.to, "/")+"/"); ok {
				source, below = c.source, path.Join("/", c.from, rest)
				break
			}
		}
	}
	source.Namespace = cmp.Or(source.Namespace, k.namespace())
	if _, known := s.roots[source]; !known && below != "/" && source.Kind != "ExternalArtifact" {
		candidates := []string{root}
		if source.Kind != "GitRepository" { // an artifact is often made of one folder
			above := ancestors(filepath.Dir(safefile.Identity(k.doc.Position().File)))
			candidates = append(candidates, above[:max(slices.Index(above, root), 0)]...)
		}
		for _, candidate := range candidates {
			if _, err := os.Stat(filepath.Join(candidate, below)); err == nil && (source.Name == fluxSystem || mayBeRemote(s.urls[source.Name], root)) {
				s.roots[source] = candidate
				break
			}
		}
	}
	return safefile.Identity(filepath.Join(cmp.Or(s.roots[source], root), below)), s.roots[source] != "" || source.Name == fluxSystem
}

var remoteURL = regexp.MustCompile(`(?m)^\s*url\s*=\s*(\S+)`)

// mayBeRemote compares only the names of the repositories, so that it holds for a fork.
func mayBeRemote(url, root string) bool {
	name := func(url string) string { return strings.ToLower(strings.TrimSuffix(path.Base(url), ".git")) }
	config, _ := os.ReadFile(filepath.Join(root, ".git", "config")) // without it, the URL says nothing
	remotes := remoteURL.FindAllStringSubmatch(string(config), -1)
	return url == "" || len(remotes) == 0 || slices.ContainsFunc(remotes, func(remote []string) bool { return name(remote[1]) == name(url) })
}

// ignoredByDefault is what Flux leaves out of every source, of all that may hold YAML.
var ignoredByDefault = strings.Fields(`.git .github .circleci .travis.yml .gitlab-ci.yml appveyor.yml .drone.yml cloudbuild.yaml
	codeship-services.yml codeship-steps.yml .goreleaser.yml .sops.yaml .flux.yaml`)

// ignores reads the files named .sourceignore.
type ignores struct {
	root  string
	rules map[string][]ignoreRule // by folder
}

type ignoreRule struct {
	glob    manifest.Exclusions
	negated bool
}

func (i ignores) match(name string) bool {
	identity := safefile.Identity(name)
	if slices.Contains(ignoredByDefault, filepath.Base(name)) {
		return true
	}
	for _, dir := range ancestors(filepath.Dir(identity)) {
		for _, rule := range slices.Backward(i.rulesOf(dir)) {
			if rule.glob.Match(identity) {
				return !rule.negated
			}
		}
		if dir == i.root {
			break
		}
	}
	return false
}

func (i ignores) rulesOf(dir string) []ignoreRule {
	if rules, known := i.rules[dir]; known {
		return rules
	}
	i.rules[dir] = nil
	_, text, _ := manifest.ReadText(filepath.Join(dir, ".sourceignore")) // most folders have none
	for line := range strings.Lines(text) {
		pattern, negated := strings.CutPrefix(strings.TrimSuffix(strings.TrimSpace(line), "/"), "!")
		if pattern == "" || pattern[0] == '#' {
			continue
		} else if !strings.Contains(pattern, "/") {
			pattern = "**/" + pattern
		}
		glob, _ := manifest.ParseExclusions([]string{filepath.Join(dir, pattern)}) // a malformed one matches nothing
		i.rules[dir] = append(i.rules[dir], ignoreRule{glob, negated})
	}
	return i.rules[dir]
}
