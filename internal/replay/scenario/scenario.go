// Package scenario reads deployments, and what real clients made of them on a real server.
// conformance/cmd/deploy records them, and the tests of package check replay them.
package scenario

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"sigs.k8s.io/yaml"
)

// Common is the file, in the folder above the scenarios, with the objects that every cluster holds.
const Common = "common.yaml"

// A Scenario is two versions of some manifests. In each text, $NS stands for the namespace of the run.
type Scenario struct {
	About string `json:"about"`
	// Cluster is what others have put in the cluster before.
	Cluster string `json:"cluster,omitempty"`
	Before  string `json:"before"`
	// Meddle is merge patches, which somebody sends between the two versions as the manager Meddler.
	Meddle  string `json:"meddle,omitempty"`
	Meddler string `json:"meddler,omitempty"`
	After   string `json:"after"`
	// NoTargetNamespace leaves Flux without a namespace for the objects that name none.
	NoTargetNamespace bool `json:"noTargetNamespace,omitempty"`

	// Path is that of the file, without its extension.
	Path string `json:"-"`
}

// A Recording is what one client made of a scenario.
type Recording struct {
	// Install is After, and First is Before, each in a namespace of its own.
	Install Run `json:"install"`
	First   Run `json:"first"`
	// Export is what was stored after First and Meddle, if there is a Meddle.
	Export []json.RawMessage `json:"export,omitempty"`
	// Upgrade is After over First. It is nil if First failed.
	Upgrade *Run `json:"upgrade,omitempty"`
}

// A Run is one call of a client.
type Run struct {
	// Error is what the client said if it failed, or what a controller did if a workload got stuck.
	Error string `json:"error,omitempty"`
	// Stored is those objects of either version that the cluster then held.
	Stored []json.RawMessage `json:"stored,omitempty"`
}

// In returns the scenarios in a folder.
func In(dir string) ([]*Scenario, error) {
	paths, err := filepath.Glob(filepath.Join(dir, "*.yaml"))
	if err != nil || len(paths) == 0 {
		return nil, fmt.Errorf("%s has no scenario", dir)
	}
	var all []*Scenario
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		s := &Scenario{Path: strings.TrimSuffix(path, ".yaml")}
		if err := yaml.UnmarshalStrict(data, s); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		all = append(all, s)
	}
	return all, nil
}

// Name is that of the file.
func (s *Scenario) Name() string { return filepath.Base(s.Path) }

// Namespaces returns where a client installs the scenario, and where it upgrades it.
func (s *Scenario) Namespaces(client string) (install, upgrade string) {
	return s.Name() + "-" + client + "-new", s.Name() + "-" + client
}

// For returns the scenario with a namespace in place of $NS.
func (s *Scenario) For(namespace string) Scenario {
	filled := *s
	for _, text := range []*string{&filled.Cluster, &filled.Before, &filled.Meddle, &filled.After} {
		*text = strings.ReplaceAll(*text, "$NS", namespace)
	}
	return filled
}

// Recordings returns the recording of each client.
func (s *Scenario) Recordings() (map[string]Recording, error) {
	data, err := os.ReadFile(s.Path + ".want.json")
	if err != nil {
		return nil, err
	}
	var recordings map[string]Recording
	err = json.Unmarshal(data, &recordings)
	return recordings, err
}

// Record writes the recordings, with a line for each run's objects.
func (s *Scenario) Record(recordings map[string]Recording) error {
	data, err := json.Marshal(recordings)
	if err != nil {
		return err
	}
	var breaks []string
	for _, key := range []string{`"install":{`, `"first":{`, `"export":[`, `"upgrade":{`} {
		breaks = append(breaks, key, "\n"+key)
	}
	return os.WriteFile(s.Path+".want.json", []byte(strings.NewReplacer(breaks...).Replace(string(data))+"\n"), 0o644)
}
