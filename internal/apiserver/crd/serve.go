package crd

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/registry/customresource"
	"k8s.io/apiextensions-apiserver/pkg/registry/customresource/tableconvertor"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/managedfields"
	kubeversion "k8s.io/apimachinery/pkg/version"
	"k8s.io/apiserver/pkg/endpoints/handlers"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"github.com/admitsim/admitsim/internal/apiserver/api"
	"github.com/admitsim/admitsim/internal/apiserver/store"
	"github.com/admitsim/admitsim/internal/trace"
	"github.com/admitsim/admitsim/internal/upstream/older"
)

var patchTypes = []string{string(types.JSONPatchType), string(types.MergePatchType), string(types.ApplyYAMLPatchType)}

// Resources returns what a version serves, by subresource. Where a webhook
// converts the CRD, they are for the request of ctx alone.
func (d *Definition) Resources(ctx context.Context, version string, host Host) (map[string]*api.Resource, error) {
	if d.Spec.PreserveUnknownFields { // only an export can have it, from the days of v1beta1
		return nil, trace.Unsupported("the CRD %s has spec.preserveUnknownFields; load it with that switched off", d.Name)
	}
	k, err := d.kind()
	if err != nil {
		return nil, err
	}
	if hook := d.hook(ctx, k, host); hook != nil {
		if hook.passedOver && !k.versions[version].Storage {
			trace.From(ctx).Assume(trace.Uncalled("conversion webhook of", d.Name, trace.Save, true)) // admission is over by then
		}
		return k.serve(k.versions[version], hook)
	}
	return k.versions[version].resources()
}

// Types returns the type converter for the CRD's versions and their Scale.
func (d *Definition) Types() (managedfields.TypeConverter, error) { return d.kind() }

func (k *kind) serve(v *version, hook *conversionHook) (map[string]*api.Resource, error) {
	safe, unsafe, err := k.converters(hook)
	if err != nil {
		return nil, err
	}
	stored, err := apihelpers.GetCRDStorageVersion(k.crd)
	if err != nil {
		return nil, err
	}
	if hook != nil && hook.passedOver {
		stored = v.Name
	}
	registries, err := k.registries(v, stored, safe)
	if err != nil {
		return nil, err
	}
	main := registries.CustomResource
	namespaced := k.crd.Spec.Scope == apiextensionsv1.NamespaceScoped
	base := api.Resource{
		Registry: main, Storage: main.Storage.Storage.(*store.Storage), Custom: true, Converts: hook != nil,
		Namespaced: namespaced, PatchTypes: patchTypes, Warnings: k.deprecation(v), Model: v.model,
		Scope: handlers.RequestScope{
			Kind: v.gvk, Resource: k.resource(v), HubGroupVersion: v.gvk.GroupVersion(), MetaGroupVersion: metav1.SchemeGroupVersion,
			Namer:      handlers.ContextBasedNaming{Namer: meta.NewAccessor(), ClusterScoped: !namespaced},
			Serializer: wire{k, safe}, StandardSerializers: plainFormats, ParameterCodec: metav1.ParameterCodec,
			Creater: objects{}, Typer: objects{}, Defaulter: k, Convertor: safe, UnsafeConvertor: unsafe,
			EquivalentResourceMapper: k.equivalents(), TableConvertor: main, MaxRequestBodyBytes: api.MaxRequestBytes,
		},
	}

	resources := map[string]*api.Resource{}
	add := func(r api.Resource, subresource string, reset map[fieldpath.APIVersion]*fieldpath.Set) {
		if subresource != "" {
			r.Scope.Subresource, r.Storage = subresource, nil
		}
		if s := &r.Scope; err == nil {
			s.FieldManager, err = managedfields.NewDefaultCRDFieldManager(k, safe, k, objects{}, s.Kind, s.HubGroupVersion,
				subresource, fieldpath.NewExcludeFilterSetMap(reset))
		}
		resources[subresource] = &r
	}
	add(base, "", main.GetResetFields())
	if v.status() != nil {
		status := base
		status.Registry = subresource{registries.Status}
		add(status, "status", k.statusResetFields(v))
	}
	if v.scale() != nil {
		add(scaleResource(base, registries.Scale), "scale", nil)
	}
	return resources, err
}

func (k *kind) registries(v *version, stored string, converter runtime.ObjectConvertor) (built customresource.CustomResourceStorage, _ error) {
	stages, err := newStages(k, v)
	if err != nil {
		return built, err
	}
	columns := v.AdditionalPrinterColumns
	if len(columns) == 0 {
		columns = []apiextensionsv1.CustomResourceColumnDefinition{ageColumn}
	}
	table, _ := tableconvertor.New(columns) // as on the server, a path that does not parse leaves the name alone

	names, resource := k.crd.Status.AcceptedNames, k.resource(v).GroupResource()
	storedVersion := schema.GroupVersion{Group: k.name.Group, Version: stored}
	options := store.Options(resource, tableOf(k.crd), k.storageCodec(converter, storedVersion, v.gvk.GroupVersion()), storedVersion)
	// With no schema, upstream's strategy keeps to metadata, status and scale.
	upstream := customresource.NewStrategy(objects{}, k.crd.Spec.Scope == apiextensionsv1.NamespaceScoped, v.gvk,
		nil, nil, nil, statusSpec(v), scaleSpec(v), v.SelectableFields)
	built, err = customresource.NewStorage(resource, schema.GroupResource{Group: resource.Group, Resource: names.Singular},
		v.gvk, v.gvk.GroupVersion().WithKind(names.ListKind), upstream, options, names.Categories, table, k.replicasPaths())
	if err != nil {
		return built, err
	}
	main := built.CustomResource.Store
	main.CreateStrategy = createStrategy{upstream, stages}
	main.UpdateStrategy = updateStrategy{upstream, stages, stages.schema.Validate}
	if built.Status != nil {
		api.StoreIn(built.Status).UpdateStrategy = updateStrategy{customresource.NewStatusStrategy(upstream), stages, stages.schema.ValidateStatus}
	}
	api.Undo{Reword: older.MetadataErrors}.Apply(main) // for the errors that upstream adds beside the strategy's
	return built, nil
}

func (k *kind) resource(v *version) schema.GroupVersionResource {
	return v.gvk.GroupVersion().WithResource(k.crd.Status.AcceptedNames.Plural)
}

// equivalents lets a webhook or policy that names one version see the others.
func (k *kind) equivalents() runtime.EquivalentResourceMapper {
	registry := runtime.NewEquivalentResourceRegistry()
	for _, declared := range k.crd.Spec.Versions {
		v := k.versions[declared.Name]
		registry.RegisterKindFor(k.resource(v), "", v.gvk)
		if v.status() != nil {
			registry.RegisterKindFor(k.resource(v), "status", v.gvk)
		}
		if v.scale() != nil {
			registry.RegisterKindFor(k.resource(v), "scale", ScaleKind)
		}
	}
	return registry
}

// statusResetFields is what a write to the status cannot own, in every version.
func (k *kind) statusResetFields(written *version) map[fieldpath.APIVersion]*fieldpath.Set {
	reset := map[fieldpath.APIVersion]*fieldpath.Set{}
	for _, v := range k.versions {
		if v.status() != nil && (v.Served || v.Storage) && (v == written || !older.StatusResetsEveryVersion.Undone()) {
			strategy := customresource.NewStrategy(nil, false, v.gvk, nil, nil, nil, nil, nil, nil)
			maps.Copy(reset, customresource.NewStatusStrategy(strategy).GetResetFields())
		}
	}
	if older.StatusResetsMetadata.Undone() {
		for version, fields := range reset {
			reset[version] = fields.Difference(fieldpath.NewSet(fieldpath.MakePathOrDie("metadata")))
		}
	}
	return reset
}

func (k *kind) deprecation(v *version) []string {
	if !v.Deprecated {
		return nil
	}
	if v.DeprecationWarning != nil {
		return []string{*v.DeprecationWarning}
	}
	candidates := []string{v.Name}
	for _, other := range k.versions {
		if other.Served && !other.Deprecated {
			candidates = append(candidates, other.Name)
		}
	}
	text := fmt.Sprintf("%s %s is deprecated", v.gvk.GroupVersion(), k.crd.Spec.Names.Kind)
	if newest := slices.MaxFunc(candidates, kubeversion.CompareKubeAwareVersionStrings); newest != v.Name {
		text += fmt.Sprintf("; use %s/%s %s", k.name.Group, newest, k.crd.Spec.Names.Kind)
	}
	return []string{text}
}
