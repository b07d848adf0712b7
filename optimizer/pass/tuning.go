package pass

import "strconv"

// Tunable is a threshold or a switch of a pass. The one declaration, in the pass's constructor, gives a parameter in
// pipeline text, a flag of opt, a line of its help, and a row of docs/tuning.md.
type Tunable struct {
	// Param is the word in pass<word=3>. Flag is the word in -word=3, and is LLVM's where that has the same setting.
	Param, Flag string
	IsSwitch    bool
	// Default is the value as a flag would spell it. It is empty if the pass works it out for itself.
	Default string
	Help    string
}

// Tuning holds the flags that were given, by name. A switch is 0 or 1. A flag reaches every pass that declares it.
// It yields to a parameter that the user has written, which is more particular, but not to those of an -O level.
type Tuning map[string]int

// Threshold declares a number, and returns the value of its parameter or flag, or else the default.
func (p *Params) Threshold(param, flag string, value int, help string) int {
	p.tunables = append(p.tunables, Tunable{param, flag, false, strconv.Itoa(value), help})
	if chosen, given := p.number(param, flag); given {
		return chosen
	}
	return value
}

// OptionalThreshold is [Params.Threshold] for a number whose default depends on the level, the target or the code.
func (p *Params) OptionalThreshold(param, flag, help string) (value int, given bool) {
	p.tunables = append(p.tunables, Tunable{param, flag, false, "", help})
	return p.number(param, flag)
}

// Switch is [Params.Threshold] for <param>, <no-param> and -flag[=false].
func (p *Params) Switch(param, flag string, on bool, help string) bool {
	p.tunables = append(p.tunables, Tunable{param, flag, true, strconv.FormatBool(on), help})
	if chosen, given := p.choice(param, flag); given {
		return chosen
	}
	return on
}

// OptionalSwitch is [Params.Switch] for a choice whose default depends on the level, the target or the code.
func (p *Params) OptionalSwitch(param, flag, help string) (on, given bool) {
	p.tunables = append(p.tunables, Tunable{param, flag, true, "", help})
	return p.choice(param, flag)
}

// Tunables returns what the constructor has declared.
func (p *Params) Tunables() []Tunable { return p.tunables }

func (p *Params) number(param, flag string) (value int, given bool) {
	return setting(p, param, flag, p.Int, func(n int) int { return n })
}

func (p *Params) choice(param, flag string) (on, given bool) {
	return setting(p, param, flag, p.Bool, func(n int) bool { return n != 0 })
}

// setting returns the value of a parameter or of its flag, whichever holds: see [Tuning].
func setting[T any](p *Params, param, flag string, read func(string, T) T, convert func(int) T) (value T, given bool) {
	unread := len(p.words)
	value = read(param, value)
	hasParameter := len(p.words) < unread
	if flagged, hasFlag := p.Options.Tuning[flag]; hasFlag && (!hasParameter || p.Options.InLevel) {
		return convert(flagged), true
	}
	return value, hasParameter
}
