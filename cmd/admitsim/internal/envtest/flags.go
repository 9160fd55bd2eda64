package envtest

import (
	"fmt"
	"strconv"

	"github.com/spf13/pflag"
)

// A flag of kube-apiserver is honoured, ignored because no answer depends on it, or
// accepted at its default alone. Any other is refused.

// AddFlags adds the flags for serving and access, and those that are not honoured.
func (s *APIServer) AddFlags(flags *pflag.FlagSet) {
	flags.StringVar(&s.host, "bind-address", "127.0.0.1", "listen on this `address`, which must be on loopback")
	flags.Uint16Var(&s.port, "secure-port", 6443, "listen on this `port`")
	flags.StringVar(&s.certDir, "cert-dir", "", "the `folder` that has, or gets, apiserver.crt and apiserver.key")
	flags.StringVar(&s.certFile, "tls-cert-file", "", "serve with the certificate in this `file`")
	flags.StringVar(&s.keyFile, "tls-private-key-file", "", "the `file` with that certificate's key")
	flags.StringSliceVar(&s.etcd, "etcd-servers", nil, "the `URLs` of etcd, in which nothing is stored")
	flags.BoolVar(&s.privileged, "allow-privileged", false, "allow privileged containers")

	a := &s.access
	flags.StringSliceVar(&a.AuthorizationModes, "authorization-mode", []string{"AlwaysAllow"}, "authorize by these `modes`: RBAC, AlwaysAllow, Node")
	flags.BoolVar(&a.Anonymous, "anonymous-auth", true, "take a request with no credentials to be from system:anonymous")
	flags.StringVar(&a.ClientCAFile, "client-ca-file", "", "accept the client certificates that the authorities in this `file` signed")
	flags.StringVar(&a.TokenFile, "token-auth-file", "", "accept the tokens in this CSV `file`")
	flags.StringArrayVar(&a.Issuers, "service-account-issuer", nil, "accept ServiceAccount tokens from this `issuer`; the first one issues them")
	flags.StringSliceVar(&a.Audiences, "api-audiences", nil, "accept tokens for these `audiences`")
	flags.StringVar(&a.SigningKeyFile, "service-account-signing-key-file", "", "sign tokens with the key in this `file`")
	flags.StringArrayVar(&a.KeyFiles, "service-account-key-file", nil, "verify tokens with the keys in this `file`")
	flags.DurationVar(&a.MaxTokenExpiration, "service-account-max-token-expiration", 0, "issue no token for longer than this")

	ignore(flags,
		"advertise-address", "external-hostname", "endpoint-reconciler-type",
		"v", "vmodule", "logging-format", "log-flush-frequency",
		"audit-log-maxage", "audit-log-maxbackup", "audit-log-maxsize", "audit-log-mode",
		"audit-log-batch-buffer-size", "audit-log-batch-max-size", "audit-log-batch-max-wait",
		"etcd-cafile", "etcd-certfile", "etcd-keyfile", "etcd-compaction-interval", "etcd-count-metric-poll-period",
		"etcd-db-metric-poll-interval", "etcd-healthcheck-timeout", "etcd-readycheck-timeout", "etcd-servers-overrides",
		"delete-collection-workers", "watch-cache-sizes", "default-watch-cache-size", "storage-initialization-timeout",
		"max-requests-inflight", "max-mutating-requests-inflight", "goaway-chance", "http2-max-streams-per-connection",
		"kubelet-certificate-authority", "kubelet-client-certificate", "kubelet-client-key", "kubelet-preferred-address-types", "kubelet-timeout",
		"livez-grace-period", "shutdown-delay-duration", "shutdown-watch-termination-grace-period")
	ignoreSwitches(flags,
		"profiling", "contention-profiling", "audit-log-compress", "watch-cache", "enable-priority-and-fairness", "enable-aggregator-routing",
		"permit-address-sharing", "permit-port-sharing", "shutdown-send-retry-after", "service-account-lookup")

	for name, value := range map[string]string{
		"audit-log-format":                        "json",
		"audit-log-version":                       "audit.k8s.io/v1",
		"default-not-ready-toleration-seconds":    "300",
		"default-unreachable-toleration-seconds":  "300",
		"enable-bootstrap-token-auth":             "false",
		"enable-garbage-collector":                "true",
		"etcd-prefix":                             "/registry",
		"service-account-extend-token-expiration": "true",
		"storage-backend":                         "etcd3",
		"storage-media-type":                      "application/vnd.kubernetes.protobuf",
	} {
		flag := flags.VarPF(only(value), name, "", "")
		if _, err := strconv.ParseBool(value); err == nil {
			flag.NoOptDefVal = "true"
		}
		flag.Hidden = true
	}
}

func ignore(flags *pflag.FlagSet, names ...string) {
	for _, name := range names {
		shorthand := ""
		if len(name) == 1 {
			shorthand = name
		}
		flags.StringP(name, shorthand, "", "")
		flags.Lookup(name).Hidden = true
	}
}

func ignoreSwitches(flags *pflag.FlagSet, names ...string) {
	for _, name := range names {
		flags.Bool(name, false, "")
		flags.Lookup(name).Hidden = true
	}
}

// only is a flag that takes one value.
type only string

func (o only) String() string { return string(o) }
func (only) Type() string     { return "string" }

func (o only) Set(value string) error {
	if value != string(o) {
		return fmt.Errorf("only %s is simulated", string(o))
	}
	return nil
}
