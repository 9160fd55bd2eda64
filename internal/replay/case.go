// Package replay sends the requests of a conformance case to whatever server a
// *rest.Config reaches, and compares the answers with those that a real
// kube-apiserver gave. conformance/README.md describes the files.
package replay

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	kjson "sigs.k8s.io/json"
)

// A Case is a sequence of requests to a fresh server.
//
// Objects are kept as JSON text, because the spelling of their numbers can show in
// the server's answer.
type Case struct {
	// Name is the file's folder and base name, such as "crd/contract".
	Name string `json:"-"`
	// Path is the file that the case was loaded from.
	Path string `json:"-"`
	// EnabledPlugins and DisabledPlugins are the admission plugins that ServerFlags names.
	EnabledPlugins  []string `json:"-"`
	DisabledPlugins []string `json:"-"`
	// ServiceAddresses and NodePorts are the ranges that ServerFlags gives, if it does.
	ServiceAddresses, NodePorts string `json:"-"`
	// FeatureGates and RuntimeConfig are the values of those flags, which hold for a whole process.
	FeatureGates, RuntimeConfig string `json:"-"`

	About       string `json:"about,omitempty"`
	Source      string `json:"source,omitempty"`
	ServerFlags string `json:"serverFlags,omitempty"`
	// Controllers are those of kube-controller-manager that run.
	Controllers []string `json:"controllers,omitempty"`
	// AdmissionConfiguration is the content of the file for --admission-control-config-file.
	AdmissionConfiguration json.RawMessage    `json:"admissionConfiguration,omitempty"`
	Webhooks               map[string]Webhook `json:"webhooks,omitempty"`
	Setup                  []json.RawMessage  `json:"setup,omitzero"`
	Steps                  []Step             `json:"steps"`
}

// A Step is one request.
type Step struct {
	// Verb is create, update, patch, apply, delete, get or list.
	Verb            string `json:"verb"`
	Subresource     string `json:"subresource,omitempty"`
	FieldValidation string `json:"fieldValidation,omitempty"`
	// FieldManager is a pointer because an apply may name the empty manager.
	FieldManager  *string `json:"fieldManager,omitempty"`
	Force         bool    `json:"force,omitempty"`
	DryRun        bool    `json:"dryRun,omitempty"`
	As            *User   `json:"as,omitempty"`
	Accept        string  `json:"accept,omitempty"`
	ContentType   string  `json:"contentType,omitempty"`
	LabelSelector string  `json:"labelSelector,omitempty"`
	FieldSelector string  `json:"fieldSelector,omitempty"`
	// PropagationPolicy is that of a delete.
	PropagationPolicy string `json:"propagationPolicy,omitempty"`
	// PatchType is json, merge or strategic.
	PatchType string `json:"patchType,omitempty"`
	// Object addresses the request, and is its body unless Body or Patch is set.
	Object json.RawMessage `json:"object"`
	// Body and Patch are sent as JSON, or as the text itself if they are strings.
	Body  json.RawMessage `json:"body,omitempty"`
	Patch json.RawMessage `json:"patch,omitempty"`
}

// A User is who a step impersonates.
type User struct {
	Name   string   `json:"user"`
	Groups []string `json:"groups,omitempty"`
}

// Find returns the case files under dir, in lexical order. Finding none is an error.
func Find(dir string) ([]string, error) {
	var paths []string
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && filepath.Ext(path) == ".yaml" {
			paths = append(paths, path)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if len(paths) == 0 {
		return nil, fmt.Errorf("%s holds no cases", dir)
	}
	return paths, nil
}

// Load reads a case file. A key, verb or server flag that it does not know is an error.
func Load(path string) (*Case, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	data, lines, err := parse(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	c := &Case{
		Name: filepath.Base(filepath.Dir(path)) + "/" + strings.TrimSuffix(filepath.Base(path), ".yaml"),
		Path: path,
	}
	unknown, err := kjson.UnmarshalStrict(data, c)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}

	var problems []error
	report := func(field string, err error) {
		if err != nil {
			problems = append(problems, fmt.Errorf("%s:%d: %w", path, max(lines[field], 1), err))
		}
	}
	for _, err := range unknown {
		var field kjson.FieldError
		if !errors.As(err, &field) {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		report(field.FieldPath(), err)
	}
	report("serverFlags", c.parseServerFlags())
	if len(c.Steps) == 0 {
		report("steps", errors.New("the case has no steps"))
	}
	for i, step := range c.Steps {
		report(fmt.Sprintf("steps[%d]", i), step.validate())
	}
	if len(problems) > 0 {
		return nil, errors.Join(problems...)
	}
	return c, nil
}

func (c *Case) parseServerFlags() error {
	for flag := range strings.FieldsSeq(c.ServerFlags) {
		name, value, _ := strings.Cut(flag, "=")
		switch {
		case name == "--enable-admission-plugins" && value != "":
			c.EnabledPlugins = append(c.EnabledPlugins, strings.Split(value, ",")...)
		case name == "--disable-admission-plugins" && value != "":
			c.DisabledPlugins = append(c.DisabledPlugins, strings.Split(value, ",")...)
		case name == "--service-cluster-ip-range" && value != "":
			c.ServiceAddresses = value
		case name == "--service-node-port-range" && value != "":
			c.NodePorts = value
		case name == "--feature-gates" && value != "":
			c.FeatureGates = value
		case name == "--runtime-config" && value != "":
			c.RuntimeConfig = value
		default:
			return fmt.Errorf("server flag %q is none of those that a case can have, written as --NAME=VALUE", flag)
		}
	}
	return nil
}

func (s Step) validate() error {
	if methods[s.Verb] == "" {
		return fmt.Errorf("unknown verb %q", s.Verb)
	}
	if s.Verb == "patch" && (patchTypes[s.PatchType] == "" || s.Patch == nil) {
		return errors.New("a patch step needs a patch, and a patchType of json, merge or strategic")
	}
	_, err := targetOf(s.Object)
	return err
}

// String names the request, such as "patch App web/status".
func (s Step) String() string {
	t, err := targetOf(s.Object)
	if err != nil {
		return s.Verb
	}
	name := strings.TrimSuffix(t.name+"/"+s.Subresource, "/")
	return strings.TrimSpace(s.Verb + " " + t.kind + " " + name)
}
