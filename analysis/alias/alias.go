// Package alias is alias analysis: it answers whether two accesses can touch the same memory.
//
//	p = alloca; q = alloca          p, q               No: two objects
//	a = p + 4*i; b = p + 4*i + 4    4 bytes at a, b    No: a distance of 4
//	                                8 bytes at a, b    Partial
//
// It solves no equations for the whole function. Each query looks at its two pointers, by the rules of LangRef's
// "Pointer Aliasing Rules", "'tbaa' Metadata" and "'noalias' and 'alias.scope' Metadata":
//
//   - compare.go follows them through phis and selects, after quick.go has settled the commonest cases.
//   - objects.go tells objects apart: allocations, noalias arguments, and locals that have not escaped.
//   - address.go writes a pointer as a base plus a linear form, and offsets.go bounds the difference of two, with the
//     greatest-common-divisor test of dependence analysis.
//   - tags.go reads the promises in metadata.
//
// modref.go builds on that to say what an instruction or a call may read and write, and threads.go adds what other
// threads may do meanwhile.
package alias

import (
	"github.com/lithe/lithe/analysis/capture"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/reach"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/target"
)

// Result says how two locations lie to each other.
type Result uint8

// The results.
const (
	No      Result = iota // they share no byte
	May                   // nothing is known
	Partial               // they overlap
	Must                  // they start at one address, whatever their sizes
)

// String returns LLVM's word for the result.
func (r Result) String() string {
	return [...]string{"NoAlias", "MayAlias", "PartialAlias", "MustAlias"}[r]
}

// Disabled names the sources of answers that are switched off in a module: see [ir.Configure].
type Disabled struct{ Basic, Types, Scopes, AddrSpaces, Globals bool }

// Analysis answers for one function. Keep one for a whole pass: it forgets what it has learnt whenever the function
// is edited, so it is never stale, and each query takes a bounded number of steps.
type Analysis struct {
	f       *ir.Function
	layout  *ir.DataLayout
	target  target.Target
	off     Disabled
	globals Globals // or nil

	ignoresCFG bool

	captures     map[ir.Value]capture.Sites
	capturesAsOf ir.Stamp
	addresses    cache[address]
	indices      cache[indexFacts]
	renewed      renewedScopes

	// These belong to the query that is running.
	budget  int
	wantsNo bool
	open    []openQuestion
}

// New returns the analysis of f. It does no work yet.
func New(f *ir.Function) *Analysis {
	off, _ := ir.Setting[Disabled](f.Module())
	a := &Analysis{f: f, layout: f.Layout(), target: target.Of(f), off: off}
	if slot, ok := ir.Setting[*GlobalsSlot](f.Module()); ok && !off.Globals {
		a.globals = slot.Globals
	}
	return a
}

// IgnoreCFG gives up the answers that need an analysis of control flow, for a pass that edits edges between its
// queries.
func (a *Analysis) IgnoreCFG() *Analysis {
	a.ignoresCFG = true
	return a
}

// Alias compares two locations.
func (a *Analysis) Alias(x, y Location) Result { return a.relate(x, y, true) }

// Overlap is [Analysis.Alias] for a caller that needs only [Must] and [Partial]. It is faster, and says [May] more
// often.
func (a *Analysis) Overlap(x, y Location) Result { return a.relate(x, y, false) }

func (a *Analysis) relate(x, y Location, wantsNo bool) Result {
	const maxSteps = 128
	across, s, t := x.OtherIteration || y.OtherIteration, x.Ptr.Type(), y.Ptr.Type()
	if !s.IsPtr() || !t.IsPtr() {
		return May
	}
	if s != t && !a.off.AddrSpaces && !a.target.AddrSpacesMayAlias(s.AddrSpace(), t.AddrSpace()) {
		return No
	}
	if !a.off.Basic {
		if result := a.compareQuickly(x, y, across); result != May {
			return result
		}
	}
	// An overlap that can be seen overrules the tags, so that programs which break their promise in plain sight still
	// work.
	excluded := wantsNo && a.tagsExclude(x.Tags, y.Tags, across)
	if a.budget, a.wantsNo = maxSteps, wantsNo && !excluded; !a.off.Basic {
		if result := a.compare(span{x.Ptr, x.Size}, span{y.Ptr, y.Size}, across); result != May {
			return result
		}
	}
	if excluded || wantsNo && (a.hidesFrom(x.Ptr, y.Ptr) || a.hidesFrom(y.Ptr, x.Ptr)) {
		return No
	}
	return May
}

// MayAlias reports whether two locations may share a byte.
func (a *Analysis) MayAlias(x, y Location) bool { return a.Alias(x, y) != No }

// SameAddress reports whether two pointers are sure to be equal.
func (a *Analysis) SameAddress(x, y ir.Value) bool {
	return x == y || a.Overlap(Location{Ptr: x, Size: Exactly(1)}, Location{Ptr: y, Size: Exactly(1)}) == Must
}

// Distance returns to - from in bytes, if it is a constant.
func (a *Analysis) Distance(from, to ir.Value) (int64, bool) {
	if from == to {
		return 0, true
	}
	if !from.Type().IsPtr() || !to.Type().IsPtr() {
		return 0, false
	}
	x, y := a.addressOf(to), a.addressOf(from)
	if x.base != y.base || x.offset.Width() != y.offset.Width() || len(x.terms) != len(y.terms) {
		return 0, false
	}
	difference := a.subtract(x, y, false)
	if len(difference.terms) > 0 || difference.offset.SignificantBits() > 61 {
		return 0, false
	}
	return difference.offset.Int64(), true
}

// CapturedBefore is [capture.Sites.Before] for the sites of an object, which it remembers.
func (a *Analysis) CapturedBefore(object ir.Value, at *ir.Instr, inclusive bool) ir.Capture {
	if a.captures == nil || !a.capturesAsOf.Fresh() {
		a.captures, a.capturesAsOf = map[ir.Value]capture.Sites{}, a.f.Stamp()
	}
	sites, ok := a.captures[object]
	if !ok {
		sites = capture.SitesOf(object)
		a.captures[object] = sites
	}
	if a.ignoresCFG {
		at = nil
	}
	return sites.Before(at, inclusive)
}

// Varies reports whether v may be computed more than once in one call of the function.
func (a *Analysis) Varies(v ir.Value) bool {
	in, ok := v.(*ir.Instr)
	return ok && !in.Block().IsEntry() && (a.ignoresCFG || reach.Of(a.f).InCycle(in.Block()))
}

// same reports whether x and y are one value, also if a cycle may have gone round between them.
func (a *Analysis) same(x, y ir.Value, across bool) bool { return x == y && (!across || !a.Varies(x)) }

func (a *Analysis) factsAt(at *ir.Instr) facts.Query {
	if a.ignoresCFG {
		return facts.In(a.f).WithTree(nil).At(at)
	}
	return facts.In(a.f).At(at)
}
