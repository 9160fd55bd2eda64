package builtin

import (
	"errors"
	"fmt"

	"github.com/admitsim/admitsim/internal/apiserver"
	"github.com/admitsim/admitsim/internal/apiserver/kinds/intree"
	"github.com/admitsim/admitsim/internal/manifest/source"
	"github.com/admitsim/admitsim/pipeline"
)

// ServiceClusterIPRange is kube-apiserver's --service-cluster-ip-range: an IPv4 or an IPv6 CIDR,
// or for dual stack one of each with a comma between them. The first is of the primary family.
//
// Without it, or if cidrs is empty, the ranges are those of the ServiceCIDR named kubernetes,
// which has 10.0.0.0/24 unless it is loaded. Any other ServiceCIDR adds to the ranges.
func ServiceClusterIPRange(cidrs string) Option {
	return Option{func(o *options) { o.addresses = cidrs }}
}

// ServiceNodePortRange is kube-apiserver's --service-node-port-range. Without it, or if ports is
// empty, the range is 30000-32767.
func ServiceNodePortRange(ports string) Option {
	return Option{func(o *options) { o.nodePorts = ports }}
}

// AdmissionConfiguration is the content of kube-apiserver's --admission-control-config-file. It can
// configure PodSecurity, ResourceQuota, PodNodeSelector and PodTolerationRestriction. An entry for
// another plugin is an error. An entry's path is read from disk, relative to the file that has it.
func AdmissionConfiguration(src pipeline.Source) Option {
	return Option{func(o *options) { o.admission = &src }}
}

func (o options) serviceRanges() (apiserver.ServiceRanges, error) {
	var (
		ranges                 apiserver.ServiceRanges
		errAddresses, errPorts error
	)
	if o.addresses != "" {
		if ranges.Addresses, errAddresses = intree.ParseAddressRanges(o.addresses); errAddresses != nil {
			errAddresses = fmt.Errorf("--service-cluster-ip-range: %w", errAddresses)
		}
	}
	if ranges.NodePorts, errPorts = intree.ParseNodePorts(o.nodePorts); errPorts != nil {
		errPorts = fmt.Errorf("--service-node-port-range: %w", errPorts)
	}
	return ranges, errors.Join(errAddresses, errPorts)
}

func (o options) pluginConfig() (intree.PluginConfig, error) {
	if o.admission == nil {
		return nil, nil
	}
	doc, err := source.Source(*o.admission).One(nil)
	if err != nil {
		return nil, err
	}
	return intree.ReadPluginConfig(doc)
}
