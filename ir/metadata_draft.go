package ir

import "slices"

// draftState follows a node from [Context.DraftNode] to the end of [Context.FinishDrafts].
type draftState uint8

const (
	notDraft      draftState = iota
	draftWaiting             // not yet visited
	draftOpen                // its operands are being finished
	draftOnCycle             // open, and reached again through its operands
	draftReplaced            // it stands for its one operand
)

// DraftNode returns a node that others can refer to before [MDNode.Define] gives it its content.
// It lets a reader build a graph in any order.
func (c *Context) DraftNode() *MDNode {
	return &MDNode{metadata: metadata{c.nextSerial()}, draft: draftWaiting}
}

// Define gives a draft its content.
func (n *MDNode) Define(kind MDKind, distinct bool, operands []Metadata) {
	if n.draft != draftWaiting {
		panic("ir: only a draft can be defined")
	}
	n.kind, n.distinct, n.operands = kind, distinct, slices.Clone(storedOperands(kind, operands))
}

// DefineAs makes a draft stand for a distinct node.
func (n *MDNode) DefineAs(other *MDNode) { n.draft, n.operands = draftReplaced, []Metadata{other} }

// Finished returns the node that a draft has become: itself, or an equal one.
func (n *MDNode) Finished() *MDNode {
	if n.draft == draftReplaced {
		return n.operands[0].(*MDNode)
	}
	return n
}

// FinishDrafts uniques the drafts, which must include every draft that they refer to.
// One that is its own operand becomes distinct.
func (c *Context) FinishDrafts(drafts []*MDNode) {
	type frame struct {
		node *MDNode
		next int
	}
	var stack []frame // Chains of nodes are too long for recursion.
	for _, root := range drafts {
		if root.draft == draftWaiting && !root.distinct {
			root.draft, stack = draftOpen, append(stack, frame{node: root})
		}
		for len(stack) > 0 {
			top := &stack[len(stack)-1]
			if top.next == len(top.node.operands) {
				c.finishDraft(top.node)
				stack = stack[:len(stack)-1]
				continue
			}
			child, _ := top.node.operands[top.next].(*MDNode)
			top.next++
			switch {
			case child == nil || child.distinct:
			case child == top.node:
				child.distinct = true
			case child.draft == draftWaiting:
				child.draft, stack = draftOpen, append(stack, frame{node: child})
			case child.draft == draftOpen:
				child.draft = draftOnCycle
			}
		}
	}
	for _, n := range drafts {
		if n.draft == draftWaiting {
			c.finishDraft(n)
		}
	}
}

func (c *Context) finishDraft(n *MDNode) {
	for i, operand := range n.operands {
		if child, ok := operand.(*MDNode); ok && child.draft == draftReplaced {
			n.operands[i] = child.Finished()
		}
	}
	onCycle := n.draft == draftOnCycle
	if n.draft = notDraft; n.distinct {
		return
	}
	equal := c.nodes.get(n.kind, n.operands, func() *MDNode { return n })
	if n.interned = equal == n; !n.interned && !onCycle {
		n.DefineAs(equal)
	}
}
