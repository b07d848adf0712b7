package pass

import (
	"cmp"
	"fmt"

	"github.com/lithe/lithe/ir"
)

// Place is a position in the source program.
type Place struct {
	File         string
	Line, Column uint64
}

// PlaceOf reads a debug location, which may be nil.
func PlaceOf(loc *ir.MDNode) Place {
	if loc == nil {
		return Place{}
	}
	scope := loc.NodeAt(loc.Field("scope"))
	p := Place{Line: loc.IntAt(loc.Field("line")), Column: loc.IntAt(loc.Field("column"))}
	if file := scope.NodeAt(scope.Field("file")); file != nil {
		p.File = file.StringAt(file.Field("filename"))
	}
	return p
}

// String returns file:line:column.
func (p Place) String() string {
	return fmt.Sprintf("%s:%d:%d", cmp.Or(p.File, "<unknown>"), p.Line, p.Column)
}
