package diff_test

import (
	"strings"
	"testing"
)

func TestDefinitions(t *testing.T) {
	base := field(text)
	edit := func(old, updated string) string { return strings.ReplaceAll(base, old, updated) }
	head := func(more string) string { return edit(storedV1, storedV1+", "+more) }
	other := "---\n" + strings.NewReplacer("apps", "jobs", "App", "Job").Replace(base)
	count := func(keywords, more string) string {
		return definition(version(storedV1+more, spec("x: {type: integer"+keywords+"}")))
	}
	const scale = ", subresources: {scale: {specReplicasPath: .spec.x, statusReplicasPath: .status.x}}"
	run(t, []row{
		{"added", base, base + other, "safe"},
		{"removed", base + other, base, "data-loss refused/deleted proven"},
		{"scope", base, edit("Namespaced", "Cluster"), "breaking refused/deleted proven"},
		{"kind", base, edit("kind: App", "kind: Application"), "breaking refused/deleted proven"},
		{"short name added", base, edit("plural: apps", "plural: apps, shortNames: [ap]"), "safe"},
		{"short name removed", edit("plural: apps", "plural: apps, shortNames: [ap]"), base, "breaking"},
		{"deprecated", base, head("deprecated: true"), "safe"},
		{"printer column", base, head("additionalPrinterColumns: [{name: X, type: string, jsonPath: .spec.x}]"), "safe"},
		{"selectable field added", base, head("selectableFields: [{jsonPath: .spec.x}]"), "safe"},
		{"selectable field removed", head("selectableFields: [{jsonPath: .spec.x}]"), base, "breaking"},
		{"scale added", count(", minimum: 0, format: int32", ""), count(", minimum: 0, format: int32", scale), "safe"},
		{"scale added to any number", count("", ""), count("", scale), "breaking spec.x refused/locked proven; safe"},
		{"scale removed", count("", scale), count("", ""), "breaking unaffected/restricted"},
	})
}

func TestVersions(t *testing.T) {
	wide, narrow := spec("x: {type: string}"), spec("")
	both := definition(version(storedV1, wide), version(servedV2, wide))
	moved := definition(version(servedV1, wide), version(storedV2, wide))
	onlyV1, onlyV2 := app(wide), definition(version(storedV2, wide))
	unserved := func(root string) string {
		return definition(version(storedV1, wide), version("name: v2, served: false, storage: false", root))
	}
	run(t, []row{
		{"added", onlyV1, both, "safe"},
		{"removed", both, onlyV1, "breaking refused/unaffected proven"},
		{"unserved one removed", unserved(wide), onlyV1, "not-judged unaffected/unknown"},
		{"no longer served", both, unserved(wide), "breaking refused/unaffected proven"},
		{"unserved one changed", unserved(wide), unserved(narrow), "safe spec.x"},
		{"storage version removed", both, onlyV2, "breaking refused/unaffected proven; safe"},
		{
			"unserved one removed that is in storedVersions",
			unserved(wide) + "status: {storedVersions: [v2, v1]}\n", onlyV1, "breaking proven",
		},
		{"storage moved", both, moved, "safe"},
		{"storage moved to a narrower one", onlyV1, definition(version(servedV1, wide), version(storedV2, narrow)), "data-loss spec.x pruned/pruned proven; safe"},
		{"added with a field that is not stored", app(narrow), definition(version(storedV1, narrow), version(servedV2, wide)), "data-loss spec.x pruned/unaffected; safe"},
		{"storage moved behind a webhook", both + webhook, moved + webhook, "not-judged unknown/unknown"},
		{"webhook added", both, both + webhook, "not-judged unknown/unknown"},
		{
			"webhook removed from versions that differ",
			definition(version(storedV1, narrow), version(servedV2, wide)) + webhook, definition(version(storedV1, narrow), version(servedV2, wide)),
			"data-loss spec.x pruned/pruned proven; not-judged unknown/unknown",
		},
		{
			"change behind a webhook", both + webhook,
			definition(version(storedV1, wide), version(servedV2, spec("x: {type: integer}"))) + webhook, "breaking spec.x refused/restricted proven",
		},
	})
}
