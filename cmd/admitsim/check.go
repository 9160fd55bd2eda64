package main

import (
	"cmp"
	"context"
	"strings"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/admitsim/admitsim/check"
	"github.com/admitsim/admitsim/cmd/admitsim/internal/report"
)

type checkCommand struct {
	judgeFlags
	old, groups []string
	repository  repositoryFlags

	via, releaseName, namespace, user, fieldValidation string
	skipUnknownKinds, strictNamespaces                 bool
}

func newCheck() *cobra.Command {
	c := &checkCommand{judgeFlags: judgeFlags{output: report.Config{Noun: "object", Verdicts: objectVerdicts}}}
	cmd := &cobra.Command{
		Use:   "check [flags] PATH...",
		Short: "Say whether the API server would admit each object",
		Long: `Check judges each object in the paths on its own, as the API server would. A path is a
file, a folder with its subfolders, a glob, or - for standard input. A folder with a
kustomization is built.

CRDs, Namespaces, policies with their bindings and params, roles, quotas and the like among
the objects are judged too, and take effect for the others.

With --via the objects are one deployment, sent to one cluster as that client would send it.

Exit codes: 0 if all are admitted or skipped, 1 if any is denied, 2 if something could not be
judged, even if another object is denied.`,
		Example: `  admitsim check -l config/crd/bases config/samples
  helm template ./chart | admitsim check --via helm --pods -l policies -
  admitsim check --via flux -k 'overlays/*'
  admitsim check --old deployed.yaml -o github manifests`,
		RunE: c.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	var clients []string
	for _, client := range check.Clients() {
		clients = append(clients, string(client))
	}
	addChoice(cmd, &c.via, "via", "", "send the objects as one deployment by this client", clients...)
	c.via, flags.Lookup("via").DefValue = "", ""
	flags.StringVar(&c.releaseName, "release-name", "", "the `name` of the Helm release, Flux Kustomization or Argo CD Application, if the old objects do not tell")
	flags.StringArrayVar(&c.old, "old", nil, "judge as updates the objects that are deployed at `path` (repeatable)")
	c.repository.add(cmd)
	flags.StringVarP(&c.namespace, "namespace", "n", metav1.NamespaceDefault, "the namespace of the objects that name none, also in --load and --old")
	flags.BoolVar(&c.strictNamespaces, "strict-namespaces", false, "deny an object whose namespace is neither loaded nor among the objects")
	flags.BoolVar(&c.skipUnknownKinds, "skip-unknown-kinds", false, "count objects that have no CRD as skipped, not as errors")
	addChoice(cmd, &c.fieldValidation, "field-validation", "", "what to do about unknown fields, in place of what the --via client does",
		metav1.FieldValidationStrict, metav1.FieldValidationWarn, metav1.FieldValidationIgnore)
	flags.StringVar(&c.user, "as", "", "send the requests as this `user`, under RBAC, and not as an administrator")
	flags.StringArrayVar(&c.groups, "as-group", nil, "a `group` of the --as user (repeatable)")
	c.kubernetes.addSeveral(cmd, &c.output)
	c.add(cmd)
	completeNothing(cmd, "release-name", "namespace", "as", "as-group")
	return cmd
}

func (c *checkCommand) run(cmd *cobra.Command, paths []string) error {
	if err := c.kubernetes.apply(); err != nil {
		return err
	}
	if len(paths)+len(c.repository.overlays) == 0 {
		return usagef("a PATH is needed, or -k")
	}
	if c.user == "" && (cmd.Flags().Changed("as") || len(c.groups) > 0) {
		return usagef("--as needs the name of a user, and --as-group needs --as")
	}
	if problems := validation.IsDNS1123Label(c.namespace); len(problems) > 0 {
		return usagef("--namespace %q: %s", c.namespace, strings.Join(problems, "; "))
	}
	opts, err := c.options(cmd)
	if err != nil {
		return err
	}
	return reporting(cmd, c.output, func(ctx context.Context, out *report.Report) error {
		return c.judgePaths(ctx, newReader(cmd), out, paths, opts)
	})
}

// options returns all that the flags say, but for the paths.
func (c *checkCommand) options(cmd *cobra.Command) ([]check.Option, error) {
	opts, err := c.judgeFlags.options()
	opts = append(opts, check.Via(check.Client(c.via)), check.ReleaseName(c.releaseName))
	if cmd.Flags().Changed("namespace") {
		opts = append(opts, check.Namespace(c.namespace))
	}
	if cmd.Flags().Changed("field-validation") { // else it is the client's
		opts = append(opts, check.FieldValidation(c.fieldValidation))
	}
	if c.strictNamespaces {
		opts = append(opts, check.StrictNamespaces())
	}
	if c.user != "" {
		opts = append(opts, check.AsUser(c.user, c.groups...))
	}
	if c.skipUnknownKinds {
		opts = append(opts, check.SkipUnknownKinds())
	}
	more, errRepository := c.repository.options()
	return append(opts, more...), cmp.Or(err, errRepository)
}
