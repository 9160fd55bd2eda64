package input

import (
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"github.com/admitsim/admitsim/internal/manifest"
)

// deepestChart is how many folders down a chart is looked for.
const deepestChart = 5

// templateFinder returns a function that finds the file of a template. Helm's name for it
// starts with the name of the chart, whatever the chart's folder is called and wherever that is.
func templateFinder() func(template string) string {
	charts := sync.OnceValue(chartsByName)
	return func(template string) string {
		name, below, _ := strings.Cut(template, "/")
		for _, dir := range charts()[name] {
			if _, err := os.Stat(path.Join(dir, below)); err == nil {
				return path.Join(dir, below)
			}
		}
		if dirs := charts()[name]; len(dirs) > 0 { // it is of a dependency, which is packed or lies elsewhere
			return path.Join(dirs[0], "Chart.yaml")
		}
		return template
	}
}

func chartsByName() map[string][]string {
	charts := map[string][]string{}
	for depth := range deepestChart + 1 {
		files, _ := filepath.Glob(strings.Repeat("*/", depth) + "Chart.yaml") // the pattern is well formed
		for _, file := range files {
			data, _ := manifest.ReadFile(file, 1<<20) // what cannot be read names no chart
			for _, doc := range manifest.ParseFragments(file, data) {
				name, _ := doc.Object()["name"].(string)
				charts[name] = append(charts[name], filepath.ToSlash(filepath.Dir(file)))
			}
		}
	}
	return charts
}
