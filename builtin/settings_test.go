package builtin_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/admitsim/admitsim/builtin"
	"github.com/admitsim/admitsim/pipeline"
)

func serviceWith(name, spec string) pipeline.Source {
	return pipeline.YAML(fmt.Sprintf("{apiVersion: v1, kind: Service, metadata: {name: %s}, spec: {%s}}", name, spec))
}

func TestADenialUnderADefaultRangeNamesTheFlag(t *testing.T) {
	const addresses, ports = "--service-cluster-ip-range", "--service-node-port-range"
	ownCIDR := pipeline.Load(pipeline.YAML("{apiVersion: networking.k8s.io/v1, kind: ServiceCIDR, metadata: {name: kubernetes}, spec: {cidrs: [10.1.0.0/16]}}"))
	for name, c := range map[string]struct {
		spec   string
		option pipeline.Option
		want   []string
	}{
		"another range":     {spec: "clusterIP: 10.96.0.10, ports: [{port: 80}]", want: []string{addresses}},
		"IPv6":              {spec: "ipFamilies: [IPv6], ports: [{port: 80}]", want: []string{addresses}},
		"dual stack":        {spec: "ipFamilyPolicy: RequireDualStack, ports: [{port: 80}]", want: []string{addresses}},
		"a node port":       {spec: "type: NodePort, ports: [{port: 80, nodePort: 80}]", want: []string{ports}},
		"a taken address":   {spec: "clusterIP: 10.0.0.1, ports: [{port: 80}]"},
		"a loaded range":    {spec: "clusterIP: 10.96.0.10, ports: [{port: 80}]", option: ownCIDR},
		"a given port list": {spec: "type: NodePort, ports: [{port: 80, nodePort: 80}]", option: builtin.Kinds(builtin.ServiceNodePortRange("90-99"))},
	} {
		t.Run(name, func(t *testing.T) {
			p, err := pipeline.New(builtin.Kinds(), c.option)
			require.NoError(t, err)
			_, err = p.Admit(t.Context(), pipeline.Create(serviceWith("web", c.spec)))
			if slices.Contains(c.want, addresses) {
				assert.ErrorContains(t, err, "builtin.ServiceClusterIPRange", "a working cluster has a range of its own")
			} else {
				assert.NoError(t, err)
			}
			asEnvtest, err := p.With(pipeline.AssumeControllers(false))
			require.NoError(t, err)
			result, err := asEnvtest.Admit(t.Context(), pipeline.Create(serviceWith("web", c.spec)))
			require.NoError(t, err)
			require.False(t, result.Allowed())
			var named []string
			for _, caveat := range result.Caveats() {
				named = append(named, caveat.Name)
				assert.Equal(t, pipeline.CauseDefault, caveat.Cause)
				assert.Contains(t, result.String(), caveat.Name)
			}
			assert.Equal(t, c.want, named)
		})
	}
}

func TestTheServersOwnServiceCIDRGivesTheFamilies(t *testing.T) {
	p, err := pipeline.New(builtin.Kinds(), pipeline.Load(pipeline.YAML(
		"{apiVersion: networking.k8s.io/v1, kind: ServiceCIDR, metadata: {name: kubernetes}, spec: {cidrs: ['fd00::/108', 10.96.0.0/16]}}")))
	require.NoError(t, err)
	result, err := p.Admit(t.Context(), pipeline.Create(serviceWith("web", "ipFamilyPolicy: RequireDualStack, ports: [{port: 80}]")))
	require.NoError(t, err)
	require.NoError(t, result.Err())
	assert.Regexp(t, `^\[fd00::\S+ 10\.96\.\S+\]$`, fmt.Sprint(result.Object().Object["spec"].(map[string]any)["clusterIPs"]))
}

func TestAServiceThatIsReplacedGivesBackWhatItHeld(t *testing.T) {
	const spec = "type: NodePort, clusterIP: 10.0.0.10, ports: [{port: 80, nodePort: 30010}]"
	p, err := pipeline.New(builtin.Kinds(), pipeline.Load(serviceWith("web", spec)))
	require.NoError(t, err)
	cluster, err := p.NewCluster()
	require.NoError(t, err)
	defer cluster.Close()
	allowed := func(r pipeline.Request) bool {
		result, err := cluster.Admit(t.Context(), r)
		require.NoError(t, err)
		return result.Allowed()
	}
	assert.False(t, allowed(pipeline.Create(serviceWith("other", spec))))
	assert.True(t, allowed(pipeline.Create(serviceWith("web", spec), pipeline.AsNew())))
	assert.True(t, allowed(pipeline.Create(serviceWith("other", spec), pipeline.Given(serviceWith("web", "clusterIP: None")))))
}

func TestRangesThatTheServerRefuses(t *testing.T) {
	for cidrs, want := range map[string]string{
		"10.0.0.0":                            "is not a CIDR",
		"10.0.0.0/30":                         "fewer than 8 addresses",
		"fd00::/48":                           "larger than a /64",
		"10.0.0.0/24,10.1.0.0/24":             "one range of each IP family",
		"10.0.0.0/24,fd00::/108,192.0.2.0/24": "one range of each IP family",
	} {
		_, err := pipeline.New(builtin.Kinds(builtin.ServiceClusterIPRange(cidrs)))
		assert.ErrorContains(t, err, want, cidrs)
	}
}

const admissionHeader = "apiVersion: apiserver.config.k8s.io/v1\nkind: AdmissionConfiguration\nplugins:\n"

func TestAPluginsConfigurationCanBeInAFileBesideIt(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "admission.yaml"), []byte(admissionHeader+"- {name: PodSecurity, path: security.yaml}"), 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "security.yaml"),
		[]byte("{apiVersion: pod-security.admission.config.k8s.io/v1, kind: PodSecurityConfiguration, defaults: {enforce: restricted}}"), 0o600))
	p, err := pipeline.New(builtin.Kinds(builtin.AdmissionConfiguration(pipeline.Files(filepath.Join(dir, "admission.yaml")))))
	require.NoError(t, err)
	result, err := p.Admit(t.Context(), pipeline.Create(pipeline.YAML("{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a}]}}")))
	require.NoError(t, err)
	assert.ErrorContains(t, result.Err(), `violates PodSecurity "restricted:latest"`)
}

func TestNothingInTheAdmissionConfigurationIsIgnored(t *testing.T) {
	const (
		security = "- {name: PodSecurity, configuration: {apiVersion: pod-security.admission.config.k8s.io/v1, kind: PodSecurityConfiguration%s}}\n"
		quota    = "- {name: ResourceQuota, configuration: {apiVersion: apiserver.config.k8s.io/v1, kind: ResourceQuotaConfiguration, limitedResources: [{}]}}"
	)
	for plugins, want := range map[string]string{
		"- {name: EventRateLimit, path: limits.yaml}":                       `<yaml>:4:.*not simulated: the configuration of EventRateLimit`,
		"- {name: ValidatingAdmissionWebhook, configuration: {}}":           `not simulated: the configuration of ValidatingAdmissionWebhook`,
		"- {name: PodSecurty, configuration: {}}":                           `did you mean PodSecurity\?`,
		"- {name: PodSecurity}":                                             `neither a configuration nor a path`,
		"- {name: PodSecurity, path: absent.yaml}":                          `absent.yaml`,
		"- {name: PodSecurity, config: {}}":                                 `unknown field "plugins\[0\].config"`,
		"- {name: PodNodeSelector, configuration: {selectors: {}}}":         `unknown field "selectors"`,
		fmt.Sprintf(security, ", defaults: {enforce: strict}"):              `enforce: must be one of`,
		fmt.Sprintf(security, ", default: {}"):                              `unknown field "default"`,
		fmt.Sprintf(security, "") + fmt.Sprintf(security, ", defaults: {}"): `<yaml>:5:.*configured twice`,
		quota: `limitedResources\[0\].resource: Required`,
	} {
		_, err := pipeline.New(builtin.Kinds(builtin.AdmissionConfiguration(pipeline.YAML(admissionHeader + plugins))))
		require.Error(t, err, plugins)
		assert.Regexp(t, want, err.Error())
	}
	_, err := pipeline.New(builtin.Kinds(builtin.AdmissionConfiguration(serviceWith("web", ""))))
	assert.ErrorContains(t, err, "is not an apiserver.config.k8s.io/v1 AdmissionConfiguration")
}
