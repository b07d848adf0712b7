package mdschema

import (
	"slices"
	"testing"
)

// The printer numbers only the nodes that it finds through Refs.
func TestRefsListEveryFieldThatCanHoldANode(t *testing.T) {
	for _, node := range Nodes {
		for i, field := range node.Fields {
			canHoldNode := field.Type < Uint && field.Type != String
			if listed := slices.Contains(node.Refs, uint8(i)); listed != canHoldNode {
				t.Errorf("%s.%s: listed in Refs: %v", node.Name, field.Name, listed)
			}
		}
	}
}
