package loopform

import (
	"slices"

	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// LCSSA makes every value of the given loops, and of those inside them, leave its loop through a phi in an exit block.
func LCSSA(roots ...*loops.Loop) { closeNests(roots, func() {}) }

// CloseAll is the lcssa pass: [LCSSA] for all loops of a function.
func CloseAll(f *ir.Function, run *pass.Run) { closeNests(loops.Of(f).Top(), run.Poll) }

func closeNests(roots []*loops.Loop, poll func()) {
	if len(roots) == 0 {
		return
	}
	c := newCloser(roots[0].Func())
	c.searched, c.poll = map[*ir.Block]bool{}, poll
	for _, root := range slices.Backward(roots) {
		if escaping := c.escaping(root); escaping != nil {
			for _, l := range root.Postorder() {
				c.close(escaping[l])
			}
		}
	}
}

// CloseValues is [LCSSA] for some instructions, such as those that a pass has given uses outside their loops.
func CloseValues(defs ...*ir.Instr) {
	if len(defs) > 0 {
		newCloser(defs[0].Func()).close(slices.Clone(defs))
	}
}

type closer struct {
	tree     *dom.Tree
	info     *loops.Info
	exits    map[*loops.Loop][]*ir.Block
	searched map[*ir.Block]bool
	poll     func()
}

func newCloser(f *ir.Function) *closer {
	return &closer{tree: dom.Of(f), info: loops.Of(f), exits: map[*loops.Loop][]*ir.Block{}, poll: func() {}}
}

func (c *closer) exitsOf(l *loops.Loop) []*ir.Block {
	exits, ok := c.exits[l]
	if !ok {
		exits = l.Exits()
		c.exits[l] = exits
	}
	return exits
}

// escaping returns, for each loop of a nest, its own instructions that are used outside it; or nil for none.
func (c *closer) escaping(root *loops.Loop) (defs map[*loops.Loop][]*ir.Instr) {
	for _, b := range slices.Backward(root.Blocks()) {
		inner, branch := c.info.For(b), b.Last()
		for i := branch.NumSuccs() - 1; i >= 0; i-- {
			exit := branch.Succ(i)
			for l := inner; root.ContainsLoop(l) && !l.Contains(exit); l = l.Parent() {
				if found := c.escapingBy(l, exit); found != nil {
					if defs == nil {
						defs = map[*loops.Loop][]*ir.Instr{}
					}
					defs[l] = append(defs[l], found...)
				}
			}
		}
	}
	return defs
}

// escapingBy searches those of l's own blocks that dominate an exit: no other has a value that is used outside.
func (c *closer) escapingBy(l *loops.Loop, exit *ir.Block) (defs []*ir.Instr) {
	for b := c.tree.Idom(exit); b != nil && l.Contains(b); b = c.tree.Idom(b) {
		if inner := c.info.For(b); inner != l {
			b = inner.Header() // The blocks on the way there are in the inner loop too.
			continue
		}
		if c.searched[b] {
			break
		}
		c.searched[b] = true
		for in := b.First(); in != nil; in = in.Next() {
			if usedOutside(in, l) {
				defs = append(defs, in)
			}
		}
	}
	return defs
}

func usedOutside(in *ir.Instr, l *loops.Loop) bool {
	for use := in.FirstUse(); use != nil; use = use.Next() {
		if b := use.Block(); b != in.Block() && !l.Contains(b) {
			return true
		}
	}
	return false
}

func (c *closer) close(pending []*ir.Instr) {
	var unused []*ir.Instr
	for len(pending) > 0 {
		c.poll()
		def := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if l := c.info.For(def.Block()); l != nil && !def.Type().IsTokenLike() && usedOutside(def, l) {
			for _, phi := range c.closeValue(def, l) {
				// It may lie in an outer or a neighbouring loop, which it must leave in the same way.
				if phi.HasUses() {
					pending = append(pending, phi)
				} else {
					unused = append(unused, phi)
				}
			}
		}
	}
	for _, phi := range unused {
		if !phi.HasUses() {
			phi.Erase()
		}
	}
}

// closeValue leads the uses of def outside its loop through phis, and returns the phis that it has made.
func (c *closer) closeValue(def *ir.Instr, l *loops.Loop) []*ir.Instr {
	if def.Is(ir.OpAlloca) {
		dropLifetime(def, l)
	}
	var outside []*ir.Use
	for use := range def.Uses() {
		if !c.tree.Reachable(use.Block()) {
			use.Set(ir.Poison(def.Type()))
		} else if !l.Contains(use.Block()) {
			outside = append(outside, use)
		}
	}
	if len(outside) == 0 {
		return nil
	}
	exits, all := c.exitsBefore(outside, l)
	if !all {
		exits = c.exitsOf(l)
	}
	variable := edit.NewVariable(def.Type(), def.Name())
	var phis []*ir.Instr
	for _, exit := range exits {
		if !c.tree.Available(def, exit.First()) {
			continue
		}
		phi := exit.NewPhi(def.Type(), def.Name()+".lcssa")
		phi.SetLoc(def.Loc())
		for pred := range exit.Preds {
			phi.AddIncoming(def, pred)
		}
		// An exit that is not the loop's own gets the value from another exit on its other edges.
		for i, pred := range phi.IncomingBlocks() {
			if !l.Contains(pred) {
				outside = append(outside, phi.Use(i))
			}
		}
		variable.Define(exit, phi)
		phis = append(phis, phi)
	}
	for _, use := range outside {
		if len(phis) == 1 {
			use.Set(phis[0])
		} else {
			use.Set(variable.AtEnd(use.Block())) // In an exit the definition is a phi, which precedes the use.
		}
	}
	return append(variable.Phis, phis...)
}

// exitsBefore returns the exits of l from which some uses can be reached, by a search backwards from them. Only those
// need a phi, so a loop with many exits, each with a value of its own, takes linear time. The search gives up, and
// reports false, where a phi in every exit would be cheaper.
func (c *closer) exitsBefore(uses []*ir.Use, l *loops.Loop) (exits []*ir.Block, complete bool) {
	const fewExits = 8
	budget := len(c.exitsOf(l))
	if budget <= fewExits {
		return nil, false
	}
	var work []*ir.Block
	seen := map[*ir.Block]bool{}
	visit := func(b *ir.Block) {
		if budget--; !seen[b] {
			seen[b], work = true, append(work, b)
		}
	}
	for _, use := range uses {
		visit(use.Block())
	}
	for i := 0; i < len(work) && budget >= 0; i++ {
		isExit := false
		for pred := range work[i].Preds {
			if l.Contains(pred) {
				isExit = true
			} else {
				visit(pred)
			}
		}
		if isExit {
			exits = append(exits, work[i])
		}
	}
	return exits, budget >= 0
}

// dropLifetime erases an alloca's lifetime markers if one is outside its loop: a marker cannot take a phi.
func dropLifetime(alloca *ir.Instr, l *loops.Loop) {
	markers := slices.DeleteFunc(ir.UserList(alloca), func(user *ir.Instr) bool { return !user.IsLifetimeMarker() })
	if slices.ContainsFunc(markers, func(marker *ir.Instr) bool { return !l.Contains(marker.Block()) }) {
		for _, marker := range markers {
			marker.Erase()
		}
	}
}
