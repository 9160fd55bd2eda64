package main

import (
	"context"
	"errors"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/admitsim/admitsim/check"
	"github.com/admitsim/admitsim/cmd/admitsim/internal/report"
	"github.com/admitsim/admitsim/internal/overlay"
	"github.com/admitsim/admitsim/pipeline"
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

// A deployment is objects that go to one cluster: those of the paths, or those of one overlay.
type deployment struct {
	inputs  pipeline.Source
	overlay string
}

// deployments returns, beside an error, those that were found.
func (f *repositoryFlags) deployments(r reader, paths []string, asFlux bool) (found []deployment, err error) {
	inputs, errInputs := r.Sources(paths...)
	if len(inputs) > 0 {
		found = append(found, deployment{inputs: pipeline.Concat(inputs...)})
	}
	dirs, errOverlays := overlay.Find(f.overlays, f.excluded...)
	for _, dir := range dirs {
		found = append(found, deployment{pipeline.Source(overlay.Overlay{Dir: dir, AsFlux: asFlux}.Source()), filepath.ToSlash(dir)})
	}
	return found, errors.Join(errInputs, errOverlays)
}

// judgeEach gives each deployment a cluster of its own. What they have in common is said once.
func (c *checkCommand) judgeEach(ctx context.Context, out *report.Report, deployments []deployment, opts []check.Option) error {
	said, expected := map[check.Finding]bool{}, 0
	for _, d := range deployments {
		prepared, err := interruptibly(ctx, func() (*check.Check, error) { return check.New(ctx, d.inputs, opts...) })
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
		if err := prepared.Each(ctx, func(result check.Result) error { return addObject(out, result, d.overlay) }); err != nil {
			return err
		}
	}
	return nil
}
