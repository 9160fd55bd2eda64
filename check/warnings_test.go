package check_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/admitsim/admitsim/check"
)

func TestWarningsWithNoClient(t *testing.T) {
	export := object("ConfigMap", `name: settings, namespace: default, uid: a1, resourceVersion: "9"`, "")
	tenant := check.Load(manifests(object("Namespace", "name: tenant-1", "")))
	for name, c := range map[string]struct {
		input  string
		option check.Option
		want   string
	}{
		"a long object":           {input: object("ConfigMap", "name: a", "data: {a: "+strings.Repeat("x", 300_000)+"}"), want: "kubectl apply would be refused.*262144.*check.Via"},
		"one that just fits":      {input: object("ConfigMap", "name: a", "data: {a: "+strings.Repeat("x", 260_000)+"}")},
		"a repeated env name":     {input: workload("Deployment", "", "image: a, env: [{name: A}, {name: A}]"), want: "server-side apply.*duplicate entries"},
		"a port in two protocols": {input: object("Service", "name: a", "spec: {ports: [{name: a, port: 53}, {name: b, port: 53, protocol: UDP}]}")},
		"a null that is refused":  {input: workload("Deployment", "", "image: a, resources: {requests: {cpu: 1}, limits: {cpu: null}}"), want: "leaves out nulls, would succeed"},
		"a null that is harmless": {input: object("ConfigMap", "name: a, labels: null", "")},
		"a generated name":        {input: object("ConfigMap", "generateName: a-", ""), want: "it has no name"},
		"a stale resourceVersion": {strings.Replace(export, "9", "8", 1), check.Old(manifests(export)), "kubectl apply would be refused.*has been modified"},
		"a current one":           {export, check.Old(manifests(export)), ""},
		"a second of one name":    {input: configMap + "\n---\n" + object("ConfigMap", "name: settings", "data: {a: b}"), want: "at <yaml>:1:1 has the same name"},
		"an identical copy":       {input: configMap + "\n---\n" + configMap},
		"labels that are dropped": {openSpace, check.Load(manifests(safeSpace)), "without these labels.*enforce=baseline"},
		"labels that are added":   {safeSpace, check.Load(manifests(openSpace)), ""},
		"a misspelt namespace":    {object("ConfigMap", "name: a, namespace: tenatn-1", ""), tenant, "did you mean tenant-1"},
		"the next tenant":         {object("ConfigMap", "name: a, namespace: tenant-2", ""), tenant, ""},
	} {
		t.Run(name, func(t *testing.T) {
			var warnings []string
			for _, result := range run(t, manifests(c.input), c.option).Results {
				for _, f := range result.Findings {
					if f.Level == check.Warning {
						warnings = append(warnings, f.Message)
					}
				}
			}
			if c.want == "" {
				assert.Empty(t, warnings)
			} else {
				assert.Regexp(t, c.want, strings.Join(warnings, "\n"))
			}
		})
	}
}
