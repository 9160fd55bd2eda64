package main

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/admitsim/admitsim/builtin"
	"github.com/admitsim/admitsim/cmd/admitsim/internal/check"
	"github.com/admitsim/admitsim/cmd/admitsim/internal/report"
	"github.com/admitsim/admitsim/pipeline"
)

type checkCommand struct {
	server    serverFlags
	output    report.Config
	options   check.Options
	load, old []string
	pods      bool
}

func newCheck() *cobra.Command {
	c := &checkCommand{output: report.Config{Noun: "object", Verdicts: check.Verdicts}}
	cmd := &cobra.Command{
		Use:   "check [flags] PATH...",
		Short: "Say whether the API server would admit each object",
		Long: `Check judges each object in the paths on its own, as the API server would. A path is a
file, a folder with its subfolders, a glob, or - for standard input.

CRDs, Namespaces, policies with their bindings and params, roles, quotas and the like among
the objects are judged too, and take effect for the others.

Exit codes: 0 if all are admitted, 1 if any is denied, 2 if something could not be judged.`,
		Example: `  admitsim check -l config/crd/bases config/samples
  helm template ./chart | admitsim check --pods -l policies -
  admitsim check --old deployed.yaml -o github manifests`,
		Args: needsPaths,
		RunE: c.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringArrayVarP(&c.load, "load", "l", nil, "put the objects at `path` in the cluster, unjudged (repeatable)")
	flags.StringArrayVar(&c.old, "old", nil, "judge as updates the objects that are deployed at `path` (repeatable)")
	flags.StringVarP(&c.options.Namespace, "namespace", "n", metav1.NamespaceDefault, "the namespace of objects that name none")
	flags.BoolVar(&c.pods, "pods", false, "also judge the Pod that each workload would make")
	flags.BoolVar(&c.options.SkipUnknownKinds, "skip-unknown-kinds", false, "count objects that have no CRD as skipped, not as errors")
	addChoice(cmd, &c.options.FieldValidation, "field-validation", "", "what to do about unknown fields",
		metav1.FieldValidationStrict, metav1.FieldValidationWarn, metav1.FieldValidationIgnore)
	flags.StringVar(&c.options.User, "as", "", "send the requests as this `user`, under RBAC")
	flags.StringArrayVar(&c.options.Groups, "as-group", nil, "a `group` of the --as user (repeatable)")
	c.server.add(cmd)
	addOutput(cmd, &c.output, report.Text, report.YAML, report.JSON, report.JUnit, report.SARIF, report.GitHub)
	flags.BoolVar(&c.options.Trace, "trace", false, "show what each stage did, and what did not run")
	addQuiet(cmd, &c.output, "the objects that are admitted with no warning")
	completeNothing(cmd, "namespace", "as", "as-group")
	return cmd
}

func (c *checkCommand) run(cmd *cobra.Command, paths []string) (err error) {
	opts := &c.options
	if opts.User == "" && (cmd.Flags().Changed("as") || len(opts.Groups) > 0) {
		return usagef("--as needs the name of a user, and --as-group needs --as")
	}
	if problems := validation.IsDNS1123Label(opts.Namespace); len(problems) > 0 {
		return usagef("--namespace %q: %s", opts.Namespace, strings.Join(problems, "; "))
	}
	if opts.Trace && (c.output.Format == report.SARIF || c.output.Format == report.GitHub) {
		return usagef("the format %s has no place for --trace", c.output.Format)
	}
	if opts.Webhooks, err = c.server.routes(); err != nil {
		return err
	}
	if opts.Server = c.server.options(); c.pods {
		opts.Server = c.server.options(builtin.WorkloadPods())
	}
	opts.ServiceAccounts = slices.Contains(c.server.enabled, "ServiceAccount")
	opts.Manifests = c.output.Format == report.YAML

	return reporting(cmd, c.output, func(ctx context.Context, out *report.Report) error {
		if err := c.read(ctx, newReader(cmd), paths, out); err != nil {
			return err
		}
		return check.Run(ctx, c.options, out)
	})
}

// read reports an input that cannot be read, and goes on. Without all of --load and
// --old any verdict might be wrong, so their problems are its error.
func (c *checkCommand) read(ctx context.Context, r reader, paths []string, out *report.Report) error {
	var errLoad, errOld, errInputs error
	c.options.Loaded, errLoad = r.read(ctx, c.load...)
	c.options.Old, errOld = r.read(ctx, c.old...)
	c.options.Inputs, errInputs = r.read(ctx, paths...)
	if err := ctx.Err(); err != nil {
		return err
	}
	r.notePassedOver(out)
	out.Fail(errInputs)
	if len(c.options.Old) == 0 && len(pipeline.Problems(errOld)) == 1 && errors.Is(errOld, pipeline.ErrNoObjects) {
		out.Notef("--old: %v", errOld)
		errOld = nil
	}
	return errors.Join(errLoad, errOld)
}
