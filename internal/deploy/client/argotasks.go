package client

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/admitsim/admitsim/internal/deploy/object"
)

// A phase is an index into phases, which are those of a sync that succeeds.
type phase int

const (
	preSync phase = iota
	inSync
	postSync
)

var (
	phases = []string{"PreSync", "Sync", "PostSync"}
	// Argo CD cannot tell an install from an upgrade, and runs the hooks of both.
	helmPhases   = map[string]phase{"pre-install": preSync, "pre-upgrade": preSync, "post-install": postSync, "post-upgrade": postSync}
	argoPolicies = map[string]string{"BeforeHookCreation": beforeHookCreation, "HookSucceeded": hookSucceeded, "HookFailed": hookFailed}
)

// A task is one thing that a sync does: it sends an object in a phase and a wave, or prunes it.
type task struct {
	*object.Given
	phase  phase
	wave   int
	prunes bool
	// deletePolicies are in Helm's words. A hook has at least one.
	deletePolicies []string
}

func (t task) isHook() bool { return len(t.deletePolicies) > 0 }

// tasksOf returns one task for each phase that an object is sent in.
func tasksOf(o *object.Given) (tasks []task) {
	t := task{Given: o, phase: inSync}
	if !o.Mentions(argoPrefix) && !o.Mentions(HookAnnotation) {
		return []task{t}
	}
	annotations := o.Object().GetAnnotations()
	var err error
	if t.wave, err = strconv.Atoi(annotations[argoPrefix+"sync-wave"]); err != nil {
		t.wave, _ = strconv.Atoi(annotations[HookAnnotation+"-weight"])
	}
	types, isHook := annotations[argoPrefix+"hook"]
	events, isHelmHook := annotations[HookAnnotation]
	if !isHook && (!isHelmHook || events == "crd-install") {
		return []task{t}
	}
	for _, policy := range slices.Concat(listed(annotations[argoPrefix+"hook-delete-policy"]), listed(annotations[HookAnnotation+"-delete-policy"])) {
		if policy = cmp.Or(argoPolicies[policy], policy); slices.Contains([]string{beforeHookCreation, hookSucceeded, hookFailed}, policy) {
			t.deletePolicies = append(t.deletePolicies, policy)
		}
	}
	if !t.isHook() {
		t.deletePolicies = []string{beforeHookCreation}
	}
	// Helm's events count only if the hook has no type of Argo CD's own.
	hasOwn := slices.ContainsFunc(listed(types), func(name string) bool { return slices.Contains(phases, name) || name == "Skip" || name == "SyncFail" })
	for t.phase = preSync; t.phase <= postSync; t.phase++ {
		runsIn := func(event string) bool { in, runs := helmPhases[event]; return runs && in == t.phase }
		if slices.Contains(listed(types), phases[t.phase]) || !hasOwn && slices.ContainsFunc(listed(events), runsIn) {
			tasks = append(tasks, t)
		}
	}
	return tasks
}

// argoOrder is the order of the kinds that Argo CD knows. The others follow, in the order of the objects' names.
var argoOrder = slices.DeleteFunc(slices.Clone(helm3Order), func(kind string) bool { return kind == "PriorityClass" })

// plan returns the tasks in order, and the outcomes of the objects that have none.
func (a *argoCD) plan(objects, dropped []*object.Given) (tasks []task, leftOut []object.Outcome) {
	last := map[object.Identity]*object.Given{}
	for _, o := range objects {
		last[o.Identity()] = o
	}
	for _, o := range objects {
		switch own, later := tasksOf(o), last[o.Identity()]; {
		case later != o && o.Name != "":
			leftOut = append(leftOut, o.Skip(fmt.Sprintf("Argo CD sends only the last %s of this name, which is at %s", o.Kind, later.Position)))
		case len(own) == 0:
			leftOut = append(leftOut, o.Skip("it is a hook that a successful sync does not run"))
		default:
			tasks = append(tasks, own...)
		}
	}
	tasks = append(tasks, pruning(dropped, tasks)...)
	rank := func(t task) uint { return uint(slices.Index(argoOrder, t.Kind)) } // -1 comes last
	slices.SortStableFunc(tasks, func(x, y task) int {
		return cmp.Or(cmp.Compare(x.phase, y.phase), cmp.Compare(x.wave, y.wave), cmp.Compare(rank(x), rank(y)), cmp.Compare(x.Name, y.Name))
	})
	tasks = hoist(tasks, func(o *object.Given) (string, bool) {
		if o.Is(object.NamespaceKind) {
			return o.Name, true
		}
		return cmp.Or(o.Namespace, a.Namespace), false
	})
	return hoist(tasks, func(o *object.Given) (schema.GroupKind, bool) {
		if o.Role() == object.Definition {
			return object.KindDefinedBy(o.Object().Object), true
		}
		return o.GVK.GroupKind(), false
	}), leftOut
}

// pruning takes the waves of the dropped objects backwards. No hook is pruned.
func pruning(dropped []*object.Given, others []task) (tasks []task) {
	isWave := map[int]bool{}
	for _, o := range dropped {
		if own := tasksOf(o); len(own) == 1 && !own[0].isHook() {
			own[0].prunes, isWave[own[0].wave] = true, true
			tasks = append(tasks, own[0])
		}
	}
	waves, lastWave := slices.Sorted(maps.Keys(isWave)), 0
	for _, t := range slices.Concat(others, tasks) {
		if t.phase == inSync {
			lastWave = max(lastWave, t.wave)
		}
	}
	for i, t := range tasks {
		if tasks[i].wave = waves[len(waves)-1-slices.Index(waves, t.wave)]; hasOption(t.Object(), "PruneLast=true") {
			tasks[i].wave = lastWave + 1
		}
	}
	return tasks
}

// hoist moves a task that provides something, such as a namespace, before the first that needs it, and into its wave.
func hoist[K comparable](tasks []task, about func(*object.Given) (_ K, provides bool)) []task {
	firstUser, before, moved := map[K]int{}, map[int][]task{}, map[int]bool{}
	for i, t := range tasks {
		switch key, provides := about(t.Given); {
		case t.prunes:
		case provides:
			if user, needed := firstUser[key]; needed {
				t.phase, t.wave = tasks[user].phase, tasks[user].wave
				before[user], moved[i] = append(before[user], t), true
			}
		default:
			if _, seen := firstUser[key]; !seen {
				firstUser[key] = i
			}
		}
	}
	var ordered []task
	for i, t := range tasks {
		if ordered = append(ordered, before[i]...); !moved[i] {
			ordered = append(ordered, t)
		}
	}
	return ordered
}

func inWaves(tasks []task) (waves [][]task) {
	for i, t := range tasks {
		if i == 0 || t.phase != tasks[i-1].phase || t.wave != tasks[i-1].wave {
			waves = append(waves, nil)
		}
		waves[len(waves)-1] = append(waves[len(waves)-1], t)
	}
	return waves
}
