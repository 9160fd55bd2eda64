package main

import (
	"context"
	"errors"
	"log"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/admitsim/admitsim/check"
	"github.com/admitsim/admitsim/cmd/admitsim/internal/report"
	"github.com/admitsim/admitsim/cmd/admitsim/internal/repository"
	"github.com/admitsim/admitsim/internal/manifest"
)

// repositoryFlags let check read a repository as it is.
type repositoryFlags struct{ overlays, excluded, skippedKinds, vars []string }

func (f *repositoryFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVarP(&f.overlays, "kustomize", "k", nil, "build and judge the overlay at `path`, or each that a glob matches (repeatable)")
	flags.StringArrayVar(&f.excluded, "exclude", nil, "leave out the files and folders that match this `glob` (repeatable)")
	flags.StringSliceVar(&f.skippedKinds, "skip-kind", nil, "skip these `kinds` or groups, such as Issuer, Issuer.cert-manager.io or '*.fluxcd.io'")
	flags.StringArrayVar(&f.vars, "var", nil, "with --via flux, substitute this variable: `NAME=VALUE` (repeatable)")
	completeNothing(cmd, "skip-kind", "var")
}

func (f *repositoryFlags) options() ([]check.Option, error) {
	opts := []check.Option{check.SkipKinds(f.skippedKinds...)}
	for _, variable := range f.vars {
		name, value, ok := strings.Cut(variable, "=")
		if !ok {
			return nil, usagef("--var takes NAME=VALUE")
		}
		opts = append(opts, check.Var(name, value))
	}
	return opts, nil
}

// reader returns a reader of the repository.
func (f *repositoryFlags) reader(r reader, namespace string, via check.Client) *repository.Reader {
	r.Excluded = f.excluded
	vars := map[string]string{}
	for _, variable := range f.vars {
		name, value, _ := strings.Cut(variable, "=")
		vars[name] = strings.ReplaceAll(value, "\n", "")
	}
	return &repository.Reader{Reader: r.Reader, Namespace: namespace, Flux: via == check.Flux, ArgoCD: via == check.ArgoCD, Vars: vars}
}

// quietly is interruptibly, without what kustomize writes to standard error: a warning of each deprecated field, in every build.
func quietly[T any](ctx context.Context, work func() (T, error)) (T, error) {
	if nowhere, err := os.OpenFile(os.DevNull, os.O_WRONLY, 0); err == nil {
		defer nowhere.Close()
		defer log.SetOutput(log.Writer())
		defer func(stderr *os.File) { os.Stderr = stderr }(os.Stderr)
		os.Stderr = nowhere
		log.SetOutput(nowhere)
	}
	return interruptibly(ctx, work)
}

// judgePaths gives each deployment under the paths a cluster of its own. What they have in common is said once.
func (c *checkCommand) judgePaths(ctx context.Context, files reader, out *report.Report, paths []string, opts []check.Option) error {
	files.FindCharts = c.output.Format == report.GitHub || c.output.Format == report.SARIF
	var (
		r         = c.repository.reader(files, c.namespace, check.Client(c.via))
		empty     []error
		errInputs error
	)
	deployments, err := quietly(ctx, func() (found []*repository.Deployment, errLoad error) {
		var errOld error
		_, errLoad = r.Load(c.load...)
		r.LeaveOutOld(c.old, slices.Concat(paths, c.repository.overlays))
		found, errInputs = r.Deployments(paths, c.repository.overlays)
		empty, errOld = r.AddOld(found, c.old)
		if err := errors.Join(errLoad, errOld); c.via == "" {
			return found, err
		}
		return found, manifest.WithoutRepeatedKeys(errors.Join(errLoad, errOld)) // what becomes of those is for the client to say
	})
	if ctx.Err() != nil {
		return err
	}
	files.notePassedOver(out)
	for _, note := range r.Notes() {
		out.Notef("%s", note)
	}
	for _, why := range empty {
		out.Notef("--old: %v, so this is a first deployment", why)
	}
	out.Fail(errInputs)
	if err != nil {
		for _, d := range deployments {
			out.Fail(d.Err)
		}
		return manifest.WithWayOut(err, "if the file is no manifest, leave it out with --exclude GLOB")
	}

	said, expected := map[check.Finding]bool{}, 0
	for _, d := range deployments {
		prepared, err := interruptibly(ctx, func() (*check.Check, error) { return r.Check(ctx, d, opts) })
		if err != nil {
			return err
		}
		var news []check.Finding
		for _, f := range prepared.Findings() {
			if !said[f] {
				said[f], news = true, append(news, f)
			}
		}
		c.remark(out, news)
		expected += prepared.Len()
		out.Expect(expected)
		overlay := d.Dir
		if d.Followed && len(deployments) == 1 {
			overlay = ""
		}
		if err := prepared.Each(ctx, func(result check.Result) error { return addObject(out, result, overlay) }); err != nil {
			return err
		}
	}
	return nil
}
