package foreign

type gatekeeperSpec struct {
	Action string `json:"enforcementAction"`
	Match  struct {
		Kinds []struct {
			Groups []string `json:"apiGroups"`
			Kinds  []string `json:"kinds"`
		} `json:"kinds"`
		Namespaces []string `json:"namespaces"`
		Excluded   []string `json:"excludedNamespaces"`
	} `json:"match"`
	ApplyTo []struct {
		Groups []string `json:"groups"`
		Kinds  []string `json:"kinds"`
	} `json:"applyTo"`
}

func readConstraint(p *Policy, data []byte, _ string) error {
	spec, err := specOf[gatekeeperSpec](data)
	if spec.Action != "dryrun" && spec.Action != "warn" {
		p.scopes = spec.scopes()
	}
	return err
}

func readMutator(p *Policy, data []byte, _ string) error {
	spec, err := specOf[gatekeeperSpec](data)
	p.Mutates, p.scopes = true, spec.scopes()
	return err
}

// scopes are those of applyTo, which a mutator cannot go beyond, or else those of match.
func (g gatekeeperSpec) scopes() []scope {
	var scopes []scope
	add := func(groups, kinds []string) {
		scopes = append(scopes, scope{
			operations: []string{"CREATE", "UPDATE"}, groups: groups, kinds: kinds, namespaces: g.Match.Namespaces, excluded: g.Match.Excluded,
		})
	}
	switch {
	case len(g.ApplyTo) > 0:
		for _, each := range g.ApplyTo {
			add(each.Groups, each.Kinds)
		}
	case len(g.Match.Kinds) > 0:
		for _, each := range g.Match.Kinds {
			add(each.Groups, each.Kinds)
		}
	default:
		add(nil, nil)
	}
	return scopes
}
