package instcombine

import (
	"sync"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
)

// This file lists what is tried for each opcode. Where two steps apply, the order decides which form comes out, but
// never whether it is right.

// transform tries one kind of rewrite.
// It returns a replacement for in, or in itself if it has changed or erased it, or nil.
type transform func(c *combiner, in *ir.Instr) ir.Value

// step is a transform, or a test that guards some of the steps after it.
type step struct {
	try     transform
	only    func(*ir.Instr) bool
	guarded int
}

// stepTable holds the steps for each opcode, in the order in which they are tried.
type stepTable struct {
	byOp     [ir.NumOpcodes][]step
	ruleSets []*ruleSet
}

var allSteps = sync.OnceValue(func() *stepTable {
	t := new(stepTable)
	t.on(opsFrom(ir.OpFNeg, ir.OpFreeze)...).try((*cb).simplified)
	conditions, funnels := t.rules("logic_compare"), t.rules("funnel")
	t.addBinary()
	t.addIntegerArithmetic()
	t.addFloatArithmetic()
	t.addLogic(conditions, funnels)
	t.addCasts(funnels)
	t.addCompares()
	t.addSelects(conditions)
	t.addVectors()
	t.addMemory()
	t.addCalls()
	t.addControl()
	return t
})

// cb keeps the lists below short.
type cb = combiner

// addBinary has what comes first for all binary operations.
func (t *stepTable) addBinary() {
	t.on(ir.OpAdd, ir.OpMul, ir.OpFAdd, ir.OpFMul, ir.OpAnd, ir.OpOr, ir.OpXor).
		try((*cb).orderOperands, (*cb).symmetricOperands, (*cb).regroup)
	t.on(opsFrom(ir.OpAdd, ir.OpXor)...).
		when(isVector, (*cb).binaryOfTwoShuffles, (*cb).hoistOverReverse, (*cb).hoistOverShuffle).
		try((*cb).binaryOfPhis)
}

func (t *stepTable) addIntegerArithmetic() {
	t.on(ir.OpAdd).try(
		(*cb).factor, (*cb).binaryOfSelects, (*cb).constantIntoMerge,
		t.rules("add"),
		(*cb).disjointAsOr, (*cb).narrowArithmetic, (*cb).inferNoWrap)
	t.on(ir.OpSub).try(
		t.rules("sub_to_add"),
		(*cb).absorbNegation, (*cb).factor, (*cb).binaryOfSelects, (*cb).constantIntoMerge, (*cb).invertBothOperands,
		t.rules("sub"),
		(*cb).pointerDifference, (*cb).binaryOfSelectAndCondition, (*cb).narrowArithmetic, (*cb).inferNoWrap)
	t.on(ir.OpMul).try(
		(*cb).expand, (*cb).binaryOfSelects,
		t.rules("mul_constant"),
		(*cb).absorbNegativeFactor, (*cb).constantIntoMerge,
		t.rules("mul"),
		(*cb).narrowArithmetic, (*cb).binaryOfSelectAndCondition, (*cb).inferNoWrap)
	t.on(ir.OpUDiv, ir.OpSDiv, ir.OpURem, ir.OpSRem).
		when(hasConstantOperand, (*cb).constantIntoMerge).
		try(t.rules("div"), (*cb).demandedBits)
	t.on(ir.OpShl, ir.OpLShr, ir.OpAShr).try(
		(*cb).demandedBits, (*cb).constantIntoMerge,
		t.rules("shift", "shift_constant", "shl", "shr"),
		(*cb).inferShiftFlags)
}

func (t *stepTable) addFloatArithmetic() {
	t.on(ir.OpFAdd, ir.OpFSub, ir.OpFMul, ir.OpFDiv).try((*cb).constantIntoMerge)
	t.on(ir.OpFNeg, ir.OpFAdd, ir.OpFSub, ir.OpFMul, ir.OpFDiv).try(t.rules("float_add", "float_mul"))
	t.on(ir.OpFAdd, ir.OpFSub, ir.OpFMul).try((*cb).binaryOfSelects, (*cb).floatAsInteger)
	t.on(ir.OpFAdd, ir.OpFSub).try((*cb).collectTerms)
}

func (t *stepTable) addLogic(conditions, funnels transform) {
	common, threeVariables := t.rules("logic"), t.rules("logic_three_variables")
	t.on(ir.OpAnd, ir.OpOr, ir.OpXor).try((*cb).demandedBits, (*cb).factor, (*cb).expand, (*cb).binaryOfSelects)
	t.on(ir.OpAnd).try(t.rules("and_constant"), (*cb).constantIntoMerge, common, t.rules("and"), threeVariables)
	t.on(ir.OpOr).try((*cb).constantIntoMerge, (*cb).reversal, funnels, t.rules("or"), common, threeVariables)
	t.on(ir.OpXor).try(
		t.rules("not"), (*cb).absorbNot, (*cb).disjointAsOr,
		t.rules("xor_mask"), (*cb).constantIntoMerge,
		t.rules("xor"), common, (*cb).differenceOfConditions)
	t.on(ir.OpAnd, ir.OpOr).
		when(isBoolean, (*cb).mergeConditions, conditions, (*cb).moveNotAcrossLogic).
		try((*cb).assumeOtherOperand)
	t.on(ir.OpAnd, ir.OpOr, ir.OpXor, ir.OpAdd).try(t.rules("shift_pair"), (*cb).binaryOfSelectAndCondition)
	t.on(ir.OpOr).try((*cb).inferDisjoint)
}

func (t *stepTable) addCasts(funnels transform) {
	identities := t.rules("cast")
	t.on(opsFrom(ir.OpTrunc, ir.OpAddrSpaceCast)...).try((*cb).castOfCast, (*cb).castIntoMerge)
	t.on(ir.OpTrunc).try(
		(*cb).narrowExpression, (*cb).demandedBits, identities, funnels, (*cb).truncAsExtract,
		(*cb).truncBeforeVector, (*cb).truncToKnownTrue, (*cb).castOfVScale, (*cb).inferCastFlags)
	// An extension that is only truncated again is left for the trunc to remove.
	t.on(ir.OpZExt).when(outlastsTrunc, (*cb).widenUnsigned, identities, (*cb).castOfVScale, (*cb).inferCastFlags)
	t.on(ir.OpSExt).when(outlastsTrunc, (*cb).widenSigned, identities, (*cb).castOfVScale)
	t.on(ir.OpFPTrunc).try((*cb).narrowFloatArithmetic, (*cb).truncBeforeVector, identities)
	t.on(ir.OpBitCast).try((*cb).bitcastOfVector)
	t.on(ir.OpFPExt, ir.OpSIToFP, ir.OpIntToPtr).try(identities)
	t.on(ir.OpFPToSI, ir.OpFPToUI).try(identities, (*cb).truncatesToZero)
	t.on(ir.OpUIToFP).try((*cb).inferCastFlags)
	t.on(ir.OpPtrToInt).try(identities, (*cb).addressArithmetic)
}

func (t *stepTable) addCompares() {
	t.on(ir.OpICmp).
		try((*cb).orderOperands).
		when(hasOperandOfOwnType, t.rules("icmp_bool")).
		try(t.rules("icmp_canonical"), (*cb).preferStrictBound, (*cb).preferCanonicalPredicate,
			(*cb).compareUnderBranches, (*cb).compareKnownBits, t.rules("icmp_cast")).
		// The condition of a minimum or a maximum must keep the operands of its select.
		when(mayChangeOperands, t.rules("icmp_zero", "icmp_binary")).
		when(comparesWithConstant,
			(*cb).compareSumOfBools, (*cb).compareSum, (*cb).compareQuotient, (*cb).compareSaturated,
			t.rules("icmp_constant_logic", "icmp_constant_shift",
				"icmp_constant_arithmetic", "icmp_constant_intrinsic")).
		when(mayChangeOperands,
			(*cb).comparePhi, (*cb).comparePointers, (*cb).compareSelect, (*cb).compareMinMax,
			(*cb).compareWithUnescaped, t.rules("icmp_extension"), (*cb).invertBothOperands, t.rules("icmp_equality"))
	t.on(ir.OpFCmp).try(
		(*cb).orderOperands, (*cb).symmetricEquality, t.rules("fcmp"), (*cb).compareConverted, (*cb).constantIntoMerge)
}

func (t *stepTable) addSelects(conditions transform) {
	t.on(ir.OpSelect).
		try((*cb).selectKnowsCondition).
		when(hasOperandOfOwnType, t.rules("select_bool"), (*cb).mergeConditions, conditions, (*cb).moveNotAcrossLogic).
		try((*cb).selectOnNot, (*cb).preferOrderedCondition, (*cb).selectOnEquality,
			t.rules("select_extension", "select_three_way", "select_abs", "select_minmax",
				"select_saturate", "select_guard"),
			(*cb).minMaxBeforeCast, (*cb).selectWhatIsCompared, (*cb).clampAsTwoSelects, (*cb).shareBoundWithArm,
			(*cb).preferNegativeTest, (*cb).selectOnBit, (*cb).selectOfLikeOperations, (*cb).selectWithBoundaryArm,
			(*cb).selectIntoOperation, (*cb).selectOnPhi,
			t.rules("select_nested", "select_float"),
			(*cb).selectOnIdentity, (*cb).selectAfterBranch, (*cb).selectKnowsArm)
}

func (t *stepTable) addVectors() {
	t.on(ir.OpICmp, ir.OpFCmp).when(isVector, (*cb).hoistOverReverse, (*cb).hoistOverShuffle)
	t.on(ir.OpFNeg).when(isVector, (*cb).hoistOverReverse)
	t.on(ir.OpSelect).when(isVector, (*cb).selectAsBlend, (*cb).demandedLanes, (*cb).hoistOverReverse)
	t.on(ir.OpExtractElement).try((*cb).canonicalLaneIndex, (*cb).extractThroughOperation, (*cb).extractDemandsLane)
	t.on(ir.OpInsertElement).try(
		(*cb).canonicalLaneIndex, (*cb).insertBeforeCast, (*cb).insertionsAsShuffle, (*cb).demandedLanes,
		(*cb).orderInsertions, (*cb).insertionsAsSplat, (*cb).insertIntoShuffle)
	t.on(ir.OpShuffleVector).try(
		(*cb).splatOfOperation, (*cb).shuffleOfBitcast, (*cb).canonicalShuffle, (*cb).blendOfOperations,
		(*cb).narrowSelect, (*cb).shuffleOfUnary, (*cb).demandedLanes, (*cb).shuffleOfInsert, (*cb).reorderExpression,
		(*cb).shuffleOfShuffle)
}

func (t *stepTable) addMemory() {
	t.on(ir.OpGEP).try(
		(*cb).normalizeIndices, (*cb).canonicalGEP, (*cb).gepOfGEP, (*cb).gepOfSum,
		(*cb).inferGEPFlags, (*cb).gepOfSelect)
	t.on(ir.OpAlloca).try((*cb).canonicalAlloca, (*cb).allocaOfConstant, (*cb).unusedAllocation)
	t.on(ir.OpLoad).try(
		(*cb).loadAsUsed, (*cb).unpackLoad, (*cb).forwardToLoad, (*cb).loadFromNowhere, (*cb).loadOfSelect,
		(*cb).accessIsNotNull)
	t.on(ir.OpStore).try((*cb).storeAsMade, (*cb).unpackStore, (*cb).uselessStore, (*cb).accessIsNotNull)
	t.on(ir.OpFence).try((*cb).redundantFence)
	t.on(ir.OpExtractValue).try((*cb).extractFromSource, (*cb).overflowAsRange)
	t.on(ir.OpInsertValue).try((*cb).overwrittenInsert, (*cb).reassembledAggregate)
}

func (t *stepTable) addCalls() {
	integers := t.rules("intrinsic_int")
	t.on(ir.OpExtractValue).try(integers)
	t.on(ir.OpCall).
		try((*cb).pointlessFree, (*cb).inheritNoUnwind).
		when(isIntrinsic,
			(*cb).orderArguments, (*cb).targetIntrinsic, t.rules("minmax"), integers, t.rules("intrinsic_float"),
			(*cb).intrinsicByID, (*cb).intrinsicIntoMerge).
		when(isLanewiseCall, (*cb).hoistOverShuffle, (*cb).hoistOverReverse)
	t.on(ir.OpCall, ir.OpInvoke).try((*cb).annotateAllocation, (*cb).annotateArguments, (*cb).checkCallee)
	t.on(ir.OpCall).try((*cb).libraryCall)
	t.on(ir.OpCall, ir.OpInvoke).try((*cb).returnedArgument, (*cb).unusedAllocation)
}

func (t *stepTable) addControl() {
	t.on(ir.OpPhi).try(
		(*cb).phiOfExtensions, (*cb).phiOfLikeOperations, (*cb).deadPhiCycle, (*cb).phiComparedWithZero,
		(*cb).redundantPhiWeb, (*cb).duplicatePhi, (*cb).phiOfCondition, (*cb).dependentRecurrence)
	t.on(ir.OpFreeze).try((*cb).freezeOperand, (*cb).freezeConstant, (*cb).shareFreeze)
	t.on(ir.OpBr).try((*cb).mergeStores, (*cb).canonicalBranch, (*cb).decidedBranch)
	t.on(ir.OpSwitch).try((*cb).switchOnOperand, (*cb).narrowSwitch, (*cb).decidedBranch)
	t.on(ir.OpLandingPad).try((*cb).redundantClauses)
	t.on(ir.OpRet).try((*cb).returnIsNotNull)
	t.on(ir.OpUnreachable).try((*cb).beforeUnreachable)
}

func isVector(in *ir.Instr) bool            { return in.Type().IsVector() }
func isBoolean(in *ir.Instr) bool           { return in.Type().Scalar().IsBool() }
func isIntrinsic(in *ir.Instr) bool         { return in.Intrinsic() != intrinsic.None }
func hasConstantOperand(in *ir.Instr) bool  { return ir.IsConstant(in.Operand(1)) }
func hasOperandOfOwnType(in *ir.Instr) bool { return in.Operand(0).Type() == in.Type() }
func mayChangeOperands(cmp *ir.Instr) bool  { return !isMinMaxCondition(cmp) }
func comparesWithConstant(cmp *ir.Instr) bool {
	return hasConstantOperand(cmp) && mayChangeOperands(cmp)
}
func outlastsTrunc(in *ir.Instr) bool { return !in.HasOneUse() || !in.FirstUse().User().Is(ir.OpTrunc) }

func isLanewiseCall(in *ir.Instr) bool {
	return isVector(in) && facts.IsLanewiseIntrinsic(in.Intrinsic()) && !in.HasBundles()
}

// rules returns the transform that applies the identities of some files, in that order.
func (t *stepTable) rules(files ...string) transform {
	set := newRuleSet(files...)
	t.ruleSets = append(t.ruleSets, set)
	return set.apply
}

// stepLists appends to the lists of some opcodes.
type stepLists struct {
	table *stepTable
	ops   []ir.Opcode
}

func (t *stepTable) on(ops ...ir.Opcode) stepLists { return stepLists{t, ops} }

func opsFrom(first, last ir.Opcode) (ops []ir.Opcode) {
	for op := first; op <= last; op++ {
		ops = append(ops, op)
	}
	return ops
}

func (l stepLists) add(s step) {
	for _, op := range l.ops {
		l.table.byOp[op] = append(l.table.byOp[op], s)
	}
}

// try appends folds.
func (l stepLists) try(folds ...transform) stepLists {
	for _, f := range folds {
		l.add(step{try: f})
	}
	return l
}

// when appends folds that are tried only for the instructions that pass a test.
func (l stepLists) when(test func(*ir.Instr) bool, folds ...transform) stepLists {
	l.add(step{only: test, guarded: len(folds)})
	return l.try(folds...)
}
