package check

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/admitsim/admitsim/pipeline"
)

// A role is the part that a kind plays in the verdict on other objects.
type role int

const (
	noRole role = iota
	definition
	// setting is read by an in-tree admission plugin or an allocator.
	setting
	policy
	binding
	webhookSet
	permission
	account
)

const (
	admissionGroup = "admissionregistration.k8s.io"
	rbacGroup      = "rbac.authorization.k8s.io"
)

var configKinds = map[schema.GroupKind]struct {
	role        role
	clusterWide bool
}{
	{Group: "apiextensions.k8s.io", Kind: "CustomResourceDefinition"}: {definition, true},

	{Kind: "Namespace"}:                                 {setting, true},
	{Kind: "LimitRange"}:                                {setting, false},
	{Kind: "ResourceQuota"}:                             {setting, false},
	{Group: "networking.k8s.io", Kind: "IngressClass"}:  {setting, true},
	{Group: "node.k8s.io", Kind: "RuntimeClass"}:        {setting, true},
	{Group: "scheduling.k8s.io", Kind: "PriorityClass"}: {setting, true},
	{Group: "storage.k8s.io", Kind: "StorageClass"}:     {setting, true},
	{Group: "networking.k8s.io", Kind: "ServiceCIDR"}:   {setting, true},
	{Group: "networking.k8s.io", Kind: "IPAddress"}:     {setting, true},
	{Kind: "ServiceAccount"}:                            {account, false},

	{Group: admissionGroup, Kind: "MutatingAdmissionPolicy"}:          {policy, true},
	{Group: admissionGroup, Kind: "ValidatingAdmissionPolicy"}:        {policy, true},
	{Group: admissionGroup, Kind: "MutatingAdmissionPolicyBinding"}:   {binding, true},
	{Group: admissionGroup, Kind: "ValidatingAdmissionPolicyBinding"}: {binding, true},
	{Group: admissionGroup, Kind: "MutatingWebhookConfiguration"}:     {webhookSet, true},
	{Group: admissionGroup, Kind: "ValidatingWebhookConfiguration"}:   {webhookSet, true},

	{Group: rbacGroup, Kind: "ClusterRole"}:        {permission, true},
	{Group: rbacGroup, Kind: "ClusterRoleBinding"}: {permission, true},
	{Group: rbacGroup, Kind: "Role"}:               {permission, false},
	{Group: rbacGroup, Kind: "RoleBinding"}:        {permission, false},
}

func (o *object) role() role { return configKinds[o.kind.GroupKind()].role }

// configuration is what goes into the cluster that each input is sent to.
type configuration struct {
	// loaded must load. An object of offered, which is from the inputs, replaces its namesake if it does.
	loaded, offered  []*object
	loadedNamespaces map[string]*object
	// conflicts are the inputs that differ from an earlier one of their name.
	conflicts map[*object]error

	// refused says why an offered object did not load as it is written.
	refused map[*object][]pipeline.Problem
	// saved stands in for a refused object that the server admits all the same.
	saved map[*object]pipeline.Source
	// absent are the offered objects that are not in force.
	absent map[*object]bool
	// deniedKinds are the kinds whose CRD is denied.
	deniedKinds map[schema.GroupKind]*object
}

// gather picks the inputs that bear on the others.
func (c *Check) gather(loaded []*object) (*configuration, error) {
	all := slices.Concat(c.snapshotAdmission(), loaded, c.inputs)
	params := paramsOf(all)
	// The administrator may do anything, but an expression can ask what others may do.
	authorizes := c.user != nil || slices.ContainsFunc(all, func(o *object) bool { return o.role() == policy || o.role() == webhookSet })
	offered := slices.DeleteFunc(slices.Clone(c.inputs), func(o *object) bool {
		switch role := o.role(); {
		case o.Name == "":
			return true
		case params[identity{kind: lowered(o.kind)}], params[identity{kind: lowered(o.kind), name: o.Name}]:
			return false
		default:
			return role == noRole || role == permission && !authorizes || role == account && !c.readsAccounts()
		}
	})

	config := &configuration{
		refused: map[*object][]pipeline.Problem{}, saved: map[*object]pipeline.Source{},
		absent: map[*object]bool{}, deniedKinds: map[schema.GroupKind]*object{},
	}
	config.offered, config.conflicts = distinct(offered)
	var err error
	config.loaded, err = unambiguous(loaded)
	config.loadedNamespaces = map[string]*object{}
	for _, o := range config.loaded {
		if o.kind.GroupKind() == namespaceKind {
			config.loadedNamespaces[o.Name] = o
		}
	}
	return config, err
}

// definedKind returns the kind that a CRD defines.
func definedKind(crd *object) schema.GroupKind {
	obj := crd.Object().Object
	return schema.GroupKind{Group: text(obj, "spec", "group"), Kind: text(obj, "spec", "names", "kind")}
}

// distinct keeps the first object of each name, and says which of the others differ from it.
func distinct(objects []*object) (firsts []*object, conflicts map[*object]error) {
	seen, conflicts := map[identity]*object{}, map[*object]error{}
	for _, o := range objects {
		if first := seen[o.identity()]; first == nil || o.Name == "" {
			seen[o.identity()], firsts = o, append(firsts, o)
		} else if !first.equal(o) {
			conflicts[o] = fmt.Errorf("it conflicts with the %s %s at %s, and a cluster can hold only one of them", o.Kind, o.Name, first.Position)
		}
	}
	return firsts, conflicts
}

// unambiguous is distinct for objects among which a conflict is fatal.
func unambiguous(objects []*object) ([]*object, error) {
	firsts, conflicts := distinct(objects)
	var errs []error
	for _, o := range objects {
		if err := conflicts[o]; err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", o.Position, err))
		}
	}
	return firsts, errors.Join(errs...)
}

// paramsOf returns the kinds and names of what bindings refer to. No name stands for a selector.
func paramsOf(objects []*object) map[identity]bool {
	type policyName struct{ bindingKind, name string }
	kinds := map[policyName][]schema.GroupKind{}
	for _, o := range objects {
		if o.role() == policy {
			obj, name := o.Object().Object, policyName{o.Kind + "Binding", o.Name}
			kind := schema.FromAPIVersionAndKind(text(obj, "spec", "paramKind", "apiVersion"), text(obj, "spec", "paramKind", "kind"))
			kinds[name] = append(kinds[name], lowered(kind))
		}
	}
	params := map[identity]bool{}
	for _, o := range objects {
		if o.role() == binding {
			obj := o.Object().Object
			for _, kind := range kinds[policyName{o.Kind, text(obj, "spec", "policyName")}] {
				params[identity{kind: kind, name: text(obj, "spec", "paramRef", "name")}] = true
			}
		}
	}
	return params
}

// lowered is for comparing a paramKind, which the server also finds in lower case.
func lowered(kind schema.GroupVersionKind) schema.GroupKind {
	return schema.GroupKind{Group: kind.Group, Kind: strings.ToLower(kind.Kind)}
}

func (c *configuration) inForce() []*object {
	return slices.DeleteFunc(slices.Clone(c.offered), func(o *object) bool { return c.absent[o] })
}

func webhookNames(objects []*object) map[string]bool {
	names := map[string]bool{}
	for _, o := range objects {
		if o.role() != webhookSet {
			continue
		}
		list, _ := o.Object().Object["webhooks"].([]any)
		for _, item := range list {
			if webhook, ok := item.(map[string]any); ok {
				names[text(webhook, "name")] = true
			}
		}
	}
	return names
}

// text returns the string at a path, or "". What is mistyped is for the server to refuse.
func text(obj map[string]any, path ...string) string {
	value, _, _ := unstructured.NestedString(obj, path...)
	return value
}
