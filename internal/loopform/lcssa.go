package loopform

import (
	"slices"

	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/internal/edit"
	"github.com/lithe/lithe/ir"
)

// LCSSA makes every value of the given loops, and of those inside them, leave its loop through a phi in an exit block.
func LCSSA(roots ...*loops.Loop) {
	if len(roots) == 0 {
		return
	}
	c := newCloser(roots[0].Func())
	for _, root := range slices.Backward(roots) {
		for _, l := range root.Postorder() {
			c.close(c.escaping(l))
		}
	}
}

// CloseValues is [LCSSA] for some instructions, such as those that a pass has just given uses outside their loops.
func CloseValues(defs ...*ir.Instr) {
	if len(defs) > 0 {
		newCloser(defs[0].Func()).close(slices.Clone(defs))
	}
}

type closer struct {
	tree  *dom.Tree
	info  *loops.Info
	exits map[*loops.Loop][]*ir.Block
}

func newCloser(f *ir.Function) *closer {
	return &closer{dom.Of(f), loops.Of(f), map[*loops.Loop][]*ir.Block{}}
}

func (c *closer) exitsOf(l *loops.Loop) []*ir.Block {
	exits, ok := c.exits[l]
	if !ok {
		exits = l.Exits()
		c.exits[l] = exits
	}
	return exits
}

// escaping returns the instructions of l itself that are used outside it. Only a block that dominates an exit can have one.
func (c *closer) escaping(l *loops.Loop) []*ir.Instr {
	var defs []*ir.Instr
	seen := map[*ir.Block]bool{}
	for _, exit := range slices.Backward(c.exitsOf(l)) {
		for b := c.tree.Idom(exit); b != nil && l.Contains(b) && !seen[b]; b = c.tree.Idom(b) {
			if seen[b] = true; c.info.For(b) != l {
				continue
			}
			for in := range b.Instrs {
				if usedOutside(in, l) {
					defs = append(defs, in)
				}
			}
		}
	}
	return defs
}

func usedOutside(in *ir.Instr, l *loops.Loop) bool {
	for use := range in.Uses() {
		if b := use.Block(); b != in.Block() && !l.Contains(b) {
			return true
		}
	}
	return false
}

func (c *closer) close(pending []*ir.Instr) {
	var unused []*ir.Instr
	for len(pending) > 0 {
		def := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if l := c.info.For(def.Block()); l != nil && !def.Type().IsToken() && usedOutside(def, l) {
			for _, phi := range c.closeValue(def, l) {
				if phi.HasUses() { // It may lie in an outer or a neighbouring loop, which it must leave in the same way.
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
	variable := edit.NewVariable(def.Type(), def.Name())
	var phis []*ir.Instr
	for _, exit := range c.exitsOf(l) {
		if !c.tree.Available(def, exit.First()) {
			continue
		}
		phi := exit.NewPhi(def.Type(), def.Name()+".lcssa")
		phi.SetLoc(def.Loc())
		for pred := range exit.Preds {
			phi.AddIncoming(def, pred)
		}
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
			use.Set(variable.AtEnd(use.Block())) // In an exit block the definition is a phi, which precedes the use.
		}
	}
	return append(variable.Phis, phis...)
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
