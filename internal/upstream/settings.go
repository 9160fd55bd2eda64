package upstream

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"sync"
	"sync/atomic"

	"k8s.io/apiserver/pkg/util/compatibility"
	"k8s.io/apiserver/pkg/util/feature"
	basecompatibility "k8s.io/component-base/compatibility"
)

// Settings are what upstream keeps for the whole process, so we do too.
type Settings struct {
	// Release is 0 if nobody asked for one.
	Release       Release
	Gates         map[string]bool
	RuntimeConfig map[string]string
}

// over returns s, with what it leaves open taken from base. It shares no map with either.
func (s Settings) over(base Settings) Settings {
	merged := Settings{cmp.Or(s.Release, base.Release), map[string]bool{}, map[string]string{}}
	for _, layer := range []Settings{base, s} {
		maps.Copy(merged.Gates, layer.Gates)
		maps.Copy(merged.RuntimeConfig, layer.RuntimeConfig)
	}
	return merged
}

func (s Settings) release() Release { return cmp.Or(s.Release, Newest) }

var process struct {
	sync.Mutex
	inForce Settings
	// chosen is what Set was last given. borrowed is set while a snapshot has put something else in force.
	chosen   Settings
	borrowed bool
	// fallback fills in what Set leaves open. It waits for Set or Freeze, by when every
	// package has registered its gates.
	fallback func() (Settings, error)
	isSet    bool
	err      error
	// frozen is the release, once something has come to depend on the settings.
	frozen atomic.Int32
}

// Set puts s in force, in place of what an earlier call said. After Freeze it is an
// error, unless it changes nothing.
func Set(s Settings) error {
	process.Lock()
	defer process.Unlock()
	err := set(s)
	if err == nil {
		process.chosen, process.borrowed = s.over(Settings{}), false
	}
	return err
}

// Borrow is Set for the settings of a snapshot's cluster, which are not the user's choice.
func Borrow(s Settings) error {
	process.Lock()
	defer process.Unlock()
	base, _ := fallback() // set reports its error
	own, err := process.chosen.over(base), set(s)
	if err == nil {
		process.borrowed = s.release() != own.release() || !maps.Equal(s.Gates, own.Gates) || !maps.Equal(s.RuntimeConfig, own.RuntimeConfig)
	}
	return err
}

// InForce returns the settings, and whether a snapshot has made them differ from those that were chosen.
func InForce() (_ Settings, borrowed bool) {
	process.Lock()
	defer process.Unlock()
	return process.inForce.over(Settings{}), process.borrowed
}

func set(s Settings) error {
	base, err := fallback()
	if err != nil {
		return err
	}
	s = s.over(base)
	trial := feature.DefaultMutableFeatureGate.DeepCopy() // since a gate that is refused stays behind
	if err := errors.Join(configure(trial, process.inForce, s), checkRuntimeConfig(s.RuntimeConfig)); err != nil {
		return err
	}
	if now := process.inForce; process.frozen.Load() != 0 {
		if s.release() != now.release() || !maps.Equal(s.RuntimeConfig, now.RuntimeConfig) || !sameGates(trial, feature.DefaultMutableFeatureGate) {
			return fmt.Errorf("this process already answers as Kubernetes %s; its release, feature gates and runtime config "+
				"can be set only before the first pipeline is made or schema compiled", now.release())
		}
		return nil
	}
	if err := configure(feature.DefaultMutableFeatureGate, process.inForce, s); err != nil {
		return err
	}
	// The server's flag would not let the compatibility version go below Oldest.
	version := EffectiveVersion().(basecompatibility.MutableEffectiveVersion)
	version.SetEmulationVersion(s.release().Version())
	version.SetMinCompatibilityVersion(s.release().Compatibility())
	process.inForce, process.isSet = s, true
	return nil
}

func fallback() (Settings, error) {
	if process.fallback == nil {
		return Settings{}, nil
	}
	return process.fallback()
}

// SetFallback names where the settings come from that Set leaves open, or that nobody sets.
func SetFallback(read func() (Settings, error)) {
	process.Lock()
	defer process.Unlock()
	process.fallback = read
}

// Chosen returns what the user has asked for so far, and leaves it open to change.
func Chosen() Settings {
	process.Lock()
	defer process.Unlock()
	base, _ := fallback() // Set and Freeze report its error
	return process.chosen.over(base)
}

// Freeze ends the time in which the settings can change. Its error is that of the fallback.
func Freeze() error {
	process.Lock()
	defer process.Unlock()
	if process.frozen.Load() == 0 {
		if process.fallback != nil && !process.isSet {
			process.err = set(Settings{})
		}
		process.frozen.Store(int32(process.inForce.release()))
	}
	return process.err
}

// Current returns the release that the process answers as, and freezes the settings.
// So no package may call it while it is initialized.
func Current() Release {
	if process.frozen.Load() == 0 {
		_ = Freeze() // whatever makes a pipeline or compiles a schema reports the error
	}
	return Release(process.frozen.Load())
}

// EffectiveVersion returns the release as upstream's own code sees it.
func EffectiveVersion() basecompatibility.EffectiveVersion {
	return compatibility.DefaultComponentGlobalsRegistry.EffectiveVersionFor(basecompatibility.DefaultKubeComponent)
}
