package correction

import "slices"

// narrows reports whether a correction is for some place or purpose that an earlier one did
// not name. It then stands beside that one.
func (c *Correction) narrows(earlier *Correction) bool {
	if c.revises { // as "from now on" is said of a narrower rule too
		return !c.lifts && len(c.against) == 0 && len(c.scope.telling()) > 0 && c.scope.themed().shared(earlier.all.themed()) == 0 && len(c.wanted) > 0
	}
	return len(c.scope) > 0 && c.scope.shared(earlier.all) == 0
}

// spares reports whether an earlier correction also lays down a rule that this one says nothing of.
func (c *Correction) spares(earlier *Correction) bool {
	return slices.ContainsFunc(earlier.separate, func(rule phrase) bool { return rule.shared(c.all) == 0 })
}

// contradicts reports whether a correction takes back an earlier one.
func (c *Correction) contradicts(earlier *Correction) bool {
	switch {
	case c.tentative, c.spares(earlier):
		return false
	case c.reach == pointed && earlier.reach > pointed, c.narrows(earlier): // an exception leaves the rule
		return false
	case meet(c.favoured, earlier.against), meet(c.against, earlier.favoured):
		return true
	case overlap(c.wanted, earlier.banned, equal), overlap(c.banned, earlier.wanted, equal):
		return true
	case c.revises && slices.ContainsFunc(c.against, earlier.asksFor), c.revises && len(c.against) == 0 && slices.ContainsFunc(earlier.against, c.favours):
		return true
	case len(c.numbers) > 0 && len(earlier.numbers) > 0 && !overlap(c.numbers, earlier.numbers, equal) && c.all.shared(earlier.all) > 1 && c.all.telling().shared(earlier.all) > 0:
		return true
	case c.revises && len(c.against) == 0 && len(c.favoured) > 0 && len(earlier.favoured) > 0 && !meet(c.favoured, earlier.favoured) &&
		slices.ContainsFunc(c.purposes, func(p phrase) bool { return p.shared(earlier.all) == len(p) }): // "icons come from Lucide these days"
		return true
	case overlap(c.wanted, earlier.wanted, equal), meet(c.against, earlier.against), meet(c.favoured, earlier.favoured):
		return false
	case c.changes && c.takesUp(earlier), overlap(c.wanted, earlier.wanted, areRivals), len(c.favoured) > 0 && len(earlier.favoured) > 0 && meet(c.purposes, earlier.purposes):
		return true
	case c.answersOnly: // it has to name all that was forbidden, or most of what the rule is about
		own := earlier.all.telling()
		return slices.ContainsFunc(earlier.against, func(p phrase) bool { return p.shared(c.all) == len(p) }) ||
			len(earlier.against) == 0 && own.shared(c.all) > max(1, len(own)/2)
	}
	return c.revises && len(c.against) == 0 && c.takesUp(earlier) // a second prohibition adds to the first
}

// takesUp reports whether a correction has a word for how an earlier one wanted the work done, and is
// about the same work. To be on the same subject is not enough: most rules on one add to each other.
func (c *Correction) takesUp(earlier *Correction) bool {
	shared := earlier.subject.particulars.within(c.all)
	return len(shared) > 0 && (c.all.shared(earlier.all) > 1 || earlier.subject.weightOf(shared[0]) == key || c.subject.weightOf(shared[0]) == key || c.subject.meets(earlier.subject))
}

// asksFor reports whether a correction has a word of a short phrase, and not among what it is against.
func (c *Correction) asksFor(p phrase) bool {
	const short = 2
	p = p.telling()
	return len(p) <= short && p.shared(slices.Concat(c.against...)) == 0 && (p.shared(slices.Concat(c.favoured...)) > 0 || len(p) > 0 && p.shared(c.all) == len(p))
}

// favours reports whether a correction asks for all of a phrase, with whatever more.
func (c *Correction) favours(p phrase) bool {
	return len(p.telling()) > 0 && slices.ContainsFunc(c.favoured, func(own phrase) bool { return p.shared(own) == len(p) })
}

// mayRevise reports whether a correction is on the same subject as an earlier one, and is worded as a change or names what
// that was for or against. Whether it takes that back is then for the model to judge.
func (c *Correction) mayRevise(earlier *Correction) bool {
	own, named := c.all.telling(), slices.Concat(slices.Concat(earlier.favoured, earlier.against)...)
	return c.reach > pointed && (own.shared(named) > 0 || own.shared(earlier.all) > 0 && c.subject.meets(earlier.subject)) ||
		c.revises && (own.shared(earlier.all) > 0 || c.subject.meets(earlier.subject))
}

// repeats reports whether a correction says what an earlier one did.
func (c *Correction) repeats(earlier *Correction) bool {
	shared := c.all.shared(earlier.all)
	alike := shared > 0 && 10*shared >= 7*(len(c.all)+len(earlier.all)-shared) ||
		overlap(c.wanted, earlier.wanted, equal) && (c.wordsBeyond(earlier) <= 1 || overlap(c.banned, earlier.banned, equal)) ||
		c.reach > pointed && earlier.reach > pointed && meet(c.against, earlier.against)
	return alike && !c.tentative && (!c.lifts || earlier.lifts) && !c.spares(earlier) && !c.contradicts(earlier) && !c.narrows(earlier)
}

func (c *Correction) wordsBeyond(other *Correction) int {
	own := c.all.telling()
	return len(own) - own.shared(other.all)
}
