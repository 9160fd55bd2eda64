package main

import (
	"github.com/spf13/cobra"

	"github.com/admitsim/admitsim/builtin"
	"github.com/admitsim/admitsim/pipeline"
)

// settingFlags are the flags of kube-apiserver that one pipeline can set apart from another.
type settingFlags struct {
	admission, addresses, nodePorts string
}

func (f *settingFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.admission, "admission-control-config-file", "", "configure PodSecurity, ResourceQuota and other plugins by this `file`")
	flags.StringVar(&f.addresses, "service-cluster-ip-range", "", "give Services addresses from this `CIDR`, or from one of each IP family (default 10.0.0.0/24)")
	flags.StringVar(&f.nodePorts, "service-node-port-range", "", "give Services node ports from this `range` (default 30000-32767)")
	completeNothing(cmd, "service-cluster-ip-range", "service-node-port-range")
}

func (f *settingFlags) options() []builtin.Option {
	opts := []builtin.Option{builtin.ServiceClusterIPRange(f.addresses), builtin.ServiceNodePortRange(f.nodePorts)}
	if f.admission != "" {
		opts = append(opts, builtin.AdmissionConfiguration(pipeline.Files(f.admission)))
	}
	return opts
}
