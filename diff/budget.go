package diff

// The bounds of all the proofs for one CRD, counted in the values of their examples. Where an
// object requires hundreds of fields that all changed, each proof would hold them all.
const (
	valuesPerCRD    = 3000
	valuesPerChange = 15
)

// afford takes the size of a change's examples out of what the CRD has left.
func (p *pair) afford(pr *prover) bool {
	values := pr.from.examples().Values(pr.path)
	if !pr.unserved {
		values = max(values, pr.to.examples().Values(pr.path))
	}
	if p.spent+values > valuesPerCRD+valuesPerChange*len(p.changes) {
		return false
	}
	p.spent += values
	return true
}

// giveUp records that the search for a proof was cut short.
func (c *change) giveUp() {
	if c.Class == Safe && c.refusal != nil && !c.widens { // it was safe for want of a counter-example
		c.notJudged()
	}
	c.GaveUp = c.Class != Safe
}
