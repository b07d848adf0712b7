package deadargelim

import "github.com/lithe/lithe/ir"

// channel is a parameter, or one member of the result, of a function whose signature can change.
type channel struct {
	function *ir.Function
	slot     ir.Slot
	member   int
}

func paramChannel(f *ir.Function, i int) channel { return channel{function: f, slot: ir.Slot(i)} }

// numMembers counts the parts of a result that can be dropped one by one.
func numMembers(f *ir.Function) int {
	const most = 16
	if t := f.ReturnType(); t.IsAggregate() && t.Len() > 1 && t.Len() <= most {
		return t.Len()
	}
	return 1
}

// whole stands for all members of a result.
const whole = -1

func resultChannels(f *ir.Function, member int) (channels []channel) {
	for i := range numMembers(f) {
		if member == whole || member == i || numMembers(f) == 1 {
			channels = append(channels, channel{f, ir.RetSlot, i})
		}
	}
	return channels
}

type liveness struct {
	candidates map[*ir.Function]bool
	live       map[channel]bool
	// needs holds, for a channel, those that are live if it is.
	needs     map[channel][]channel
	following map[*ir.Instr]bool
}

// findLive returns the channels of the candidates that must stay. Whatever feeds one of them is among them.
func findLive(candidates []*ir.Function, calls map[*ir.Function][]*ir.Instr) map[channel]bool {
	l := &liveness{
		candidates: map[*ir.Function]bool{},
		live:       map[channel]bool{},
		needs:      map[channel][]channel{},
		following:  map[*ir.Instr]bool{},
	}
	for _, f := range candidates {
		l.candidates[f] = true
	}
	for _, f := range candidates {
		for i, arg := range f.Args() {
			l.survey([]channel{paramChannel(f, i)}, arg, whole)
			if arg.Attrs().Has(ir.AttrReturned) { // A back end can use that to save a register.
				l.require(paramChannel(f, i), resultChannels(f, whole))
			}
		}
		for _, call := range calls[f] {
			l.surveyResult(f, call)
		}
	}
	return l.live
}

func (l *liveness) surveyResult(f *ir.Function, call *ir.Instr) {
	members := resultChannels(f, whole)
	for use := range call.Uses() {
		if user := use.User(); user.Is(ir.OpExtractValue) {
			l.survey(resultChannels(f, user.Indices()[0]), user, whole)
		} else {
			l.surveyUse(members, use, whole)
		}
	}
	if call.Is(ir.OpInvoke) { // There is no place after it to rebuild the result, so that goes whole or not at all.
		for _, member := range members {
			l.require(member, members)
		}
	}
}

// survey finds out what v, which comes out of some channels, is needed for. If v is an aggregate that only holds
// what came out, member says where.
func (l *liveness) survey(from []channel, v ir.Value, member int) {
	for use := range ir.Uses(v) {
		l.surveyUse(from, use, member)
	}
}

func (l *liveness) surveyUse(from []channel, use *ir.Use, member int) {
	user := use.User()
	switch callee := user.CalledFunction(); {
	case user.Is(ir.OpInsertValue) && !l.following[user]:
		if use.Index() == 1 {
			member = user.Indices()[0]
		}
		l.following[user] = true // Unreachable code may insert a value into itself.
		l.survey(from, user, member)
		l.following[user] = false
	case user.Is(ir.OpRet):
		for _, into := range resultChannels(user.Func(), member) {
			l.require(into, from)
		}
	case callee != nil && use.Index() < len(callee.Args()):
		l.require(paramChannel(callee, use.Index()), from)
	default:
		l.markLive(from)
	}
}

// require makes the sources live if c is, now or later. The channels of other functions than candidates always are.
func (l *liveness) require(c channel, sources []channel) {
	if l.live[c] || !l.candidates[c.function] {
		l.markLive(sources)
	} else {
		l.needs[c] = append(l.needs[c], sources...)
	}
}

func (l *liveness) markLive(channels []channel) {
	for _, c := range channels {
		if !l.live[c] {
			l.live[c] = true
			l.markLive(l.needs[c])
		}
	}
}
