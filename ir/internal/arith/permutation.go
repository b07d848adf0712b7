package arith

import "github.com/lithe/lithe/ir/intrinsic"

// Shape describes a call that only moves lanes.
type Shape struct {
	Args          int // how many arguments there are
	First, Second int // the lengths of the first two
	Index         int // the one that is not a vector
	Fields        int // of a result that is a struct
}

// LaneSource says where a lane of the result, or of one of its fields, comes from.
// A lane that the argument does not have gives poison.
type LaneSource func(s Shape, field, lane int) (fromArg, fromLane int)

// Permutation returns the lane source of an intrinsic that only moves lanes, or nil.
func Permutation(id intrinsic.ID) LaneSource {
	concatenated := func(s Shape, lane int) (int, int) {
		if lane < s.First {
			return 0, lane
		}
		return 1, lane - s.First
	}
	switch {
	case id == intrinsic.VectorReverse:
		return func(s Shape, _, lane int) (int, int) { return 0, s.First - 1 - lane }
	case id == intrinsic.VectorExtract:
		return func(s Shape, _, lane int) (int, int) { return 0, s.Index + lane }
	case id == intrinsic.VectorInsert:
		return func(s Shape, _, lane int) (int, int) {
			if lane >= s.Index && lane < s.Index+s.Second {
				return 1, lane - s.Index
			}
			return 0, lane
		}
	case id == intrinsic.VectorSpliceLeft:
		return func(s Shape, _, lane int) (int, int) { return concatenated(s, s.Index+lane) }
	case id == intrinsic.VectorSpliceRight:
		return func(s Shape, _, lane int) (int, int) { return concatenated(s, s.First-s.Index+lane) }
	case id >= intrinsic.VectorInterleave2 && id <= intrinsic.VectorInterleave8:
		return func(s Shape, _, lane int) (int, int) { return lane % s.Args, lane / s.Args }
	case id >= intrinsic.VectorDeinterleave2 && id <= intrinsic.VectorDeinterleave8:
		return func(s Shape, field, lane int) (int, int) { return 0, lane*s.Fields + field }
	}
	return nil
}
