package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/admitsim/admitsim/builtin"
	"github.com/admitsim/admitsim/pipeline"
	"github.com/admitsim/admitsim/snapshot"
)

var (
	schemas       = flag.String("schemas", "", "a folder with kubeconform's deployment_v1.json, httproute_v1.json and service_v1.json")
	unusedCRDs    = flag.String("unused-crds", "", "a folder of CRDs that no object uses; the default is 35 copies of Gateway API's")
	kustomization = flag.String("kustomization", "", "the folder of a large kustomization with no remote base, for the section tree")
	givenBinary   = flag.String("admitsim", "", "the command to measure, such as that of a release's archive; the default is built")
)

const gatewayGroup = "gateway.networking.k8s.io"

func (b *bench) command() string {
	if *givenBinary == "" {
		*givenBinary = filepath.Join(b.scratch, "admitsim")
		b.run(exec.Command("go", "build", "-C", "..", "-o", *givenBinary, "./cmd/admitsim"))
	}
	return must(filepath.Abs(*givenBinary))
}

// gates measures admitsim check against kubeconform, each as a whole process.
func (b *bench) gates() {
	if *schemas == "" {
		fmt.Fprintln(b.table, "  left out, since there is no -schemas")
		return
	}
	admitsim, kubeconform := b.command(), filepath.Join(b.scratch, "kubeconform")
	b.run(exec.Command("go", "build", "-C", "peers/kubeconform", "-o", kubeconform, "github.com/yannh/kubeconform/cmd/kubeconform"))
	checking := func(objects int, flags ...string) func() time.Duration {
		return b.process(admitsim, slices.Concat([]string{"check", "-q", b.mixedObjects(objects)}, flags)...)
	}
	validating := func(objects int) func() time.Duration {
		return b.process(kubeconform, "-strict", "-schema-location", filepath.Join(*schemas, "{{.ResourceKind}}_{{.ResourceAPIVersion}}.json"), b.mixedObjects(objects))
	}
	used, unused := b.gatewayCRDs("used", 10, gatewayGroup), *unusedCRDs
	if unused == "" {
		for i, count := range []int{10, 10, 10, 5} {
			unused = b.gatewayCRDs("unused", count, fmt.Sprintf("copy%d.example.com", i))
		}
	}
	few := b.inTurns(validating(30), checking(30, "--load", used), checking(30, "--load", used, "--load", unused), checking(30, "--cluster", b.snapshotOf(used, unused)))
	b.grows("check on 30 objects with 10 CRDs, against kubeconform", few[0], few[1], "")
	b.grows("the same with the unused CRDs, against none", few[1], few[2], "")
	b.grows("the same from a snapshot, against kubeconform", few[0], few[3], "")
	many := b.inTurns(validating(3000), checking(3000, "--load", used))
	b.grows("check on 3,000 objects, against kubeconform", many[0], many[1], "")
}

// gatewayCRDs adds the first of Gateway API's standard CRDs to a folder, in some group.
func (b *bench) gatewayCRDs(folder string, count int, group string) string {
	files := slices.DeleteFunc(must(filepath.Glob(filepath.Join(b.gatewayAPI, "*.yaml"))), func(name string) bool { return strings.Contains(name, "_vap_") })
	for _, file := range files[:count] {
		text := string(must(os.ReadFile(file)))
		if group != gatewayGroup {
			text = uncached(strings.ReplaceAll(text, gatewayGroup, group))
		}
		b.write(filepath.Join(folder, group+filepath.Base(file)), []byte(text))
	}
	return filepath.Join(b.scratch, folder)
}

// mixedObjects writes equal numbers of HTTPRoutes, Deployments and Services to one file.
func (b *bench) mixedObjects(count int) string {
	three := string(must(os.ReadFile(b.route.object))) + "---\n" + string(must(os.ReadFile("../testdata/bench/workload.yaml")))
	var text strings.Builder
	for i := range count / 3 {
		text.WriteString("---\n" + strings.ReplaceAll(three, "\nmetadata: {name: ", fmt.Sprintf("\nmetadata: {name: n%d-", i)))
	}
	return b.write(fmt.Sprintf("objects-%d.yaml", count), []byte(text.String()))
}

func (b *bench) snapshotOf(folders ...string) string {
	cluster := must(must(pipeline.New(builtin.Kinds(), builtin.RBAC(), pipeline.Load(pipeline.Files(folders...)))).NewCluster())
	defer func() { check(cluster.Close()) }()
	return b.write("cluster.yaml", must(snapshot.Take(b.ctx, cluster.RESTConfig(), snapshot.Options{})))
}

// overlays measures check on overlays that share a base of 30 objects.
func (b *bench) overlays() {
	b.write("base/objects.yaml", must(os.ReadFile(b.mixedObjects(30))))
	b.write("base/kustomization.yaml", []byte("resources: [objects.yaml]\n"))
	checking := func(count int) time.Duration {
		for i := range count {
			b.write(fmt.Sprintf("overlays-%d/%d/kustomization.yaml", count, i), fmt.Appendf(nil, "namespace: team-%d\nresources: [../../base]\n", i))
		}
		glob := filepath.Join(b.scratch, fmt.Sprint("overlays-", count), "*")
		return b.median(b.process(b.command(), "check", "-q", "--via", "flux", "--load", b.route.crd, "-k", glob))
	}
	b.grows("check --via flux on 100 overlays, not 10", checking(10), checking(100), "")
}

// tree measures check on one large kustomization, against kubectl, which only builds it.
func (b *bench) tree() {
	if *kustomization == "" {
		fmt.Fprintln(b.table, "  left out, since there is no -kustomization")
		return
	}
	var ours, theirs int64
	cpu := func(peak *int64, name string, args ...string) func() time.Duration {
		return func() time.Duration {
			cmd := exec.Command(name, args...)
			cmd.Env = []string{"HOME=" + b.scratch}
			b.run(cmd)
			*peak = max(*peak, cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
			return cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
		}
	}
	// check goes first, since it refuses a remote base that kubectl would fetch.
	used := b.inTurns(cpu(&ours, b.command(), "check", "-q", "-k", *kustomization), cpu(&theirs, "kubectl", "kustomize", *kustomization))
	b.grows("CPU of check -k, against kubectl kustomize", used[1], used[0], fmt.Sprintf("%d MiB at most, against %d", ours>>10, theirs>>10))
}
