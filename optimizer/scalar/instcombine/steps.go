package instcombine

import (
	"sync"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
)

// step tries one kind of rewrite. It returns a replacement for in, or in itself if it has changed or erased it, or nil.
type step func(c *combiner, in *ir.Instr) ir.Value

// when returns a step that tries others only for the instructions that pass a test.
func when(test func(*ir.Instr) bool, steps ...step) step {
	return func(c *combiner, in *ir.Instr) ir.Value {
		if !test(in) {
			return nil
		}
		for _, s := range steps {
			if v := s(c, in); v != nil {
				return v
			}
		}
		return nil
	}
}

func stepsFor(op ir.Opcode) []step { return allSteps()[op] }

// stepTable holds the steps for each opcode, in the order in which they are tried. Where two apply, the order decides the form.
type stepTable [ir.NumOpcodes][]step

// add appends steps to the list of each of the opcodes.
func (t *stepTable) add(ops []ir.Opcode, steps ...step) {
	for _, op := range ops {
		t[op] = append(t[op], steps...)
	}
}

func on(ops ...ir.Opcode) []ir.Opcode { return ops }

var allSteps = sync.OnceValue(func() *stepTable {
	t := new(stepTable)
	for op := ir.OpFNeg; op <= ir.OpFreeze; op++ {
		t.add(on(op), (*combiner).simplified)
	}
	logicCompare := rules("logic_compare")
	t.addArithmetic()
	funnel := rules("funnel")
	t.addLogic(logicCompare, funnel)
	t.addCasts(funnel)
	t.addCompares()
	t.addSelects(logicCompare)
	t.addVectors()
	t.addMemory()
	t.addCalls()
	t.addControl()
	return t
})

// cb keeps the lists below short.
type cb = combiner

func hasConstantOperand(in *ir.Instr) bool { return ir.IsConstant(in.Operand(1)) }
func isBoolean(in *ir.Instr) bool          { return in.Type().Scalar().IsBool() }

func (t *stepTable) addArithmetic() {
	t.add(on(ir.OpAdd, ir.OpMul, ir.OpFAdd, ir.OpFMul, ir.OpAnd, ir.OpOr, ir.OpXor), (*cb).orderOperands, (*cb).symmetricOperands, (*cb).regroup)
	for op := ir.OpAdd; op <= ir.OpXor; op++ {
		t.add(on(op), when(isVector, (*cb).binaryOfTwoShuffles, (*cb).hoistOverReverse, (*cb).hoistOverShuffle), (*cb).binaryOfPhis)
	}
	t.add(on(ir.OpAdd), (*cb).factor, (*cb).binaryOfSelects, (*cb).constantIntoMerge, rules("add"), (*cb).disjointAsOr, (*cb).narrowArithmetic,
		(*cb).inferNoWrap)
	t.add(on(ir.OpSub), rules("sub_early"), (*cb).absorbNegation, (*cb).factor, (*cb).binaryOfSelects, (*cb).constantIntoMerge,
		(*cb).invertBothOperands, rules("sub"),
		(*cb).pointerDifference, (*cb).binaryOfSelectAndCondition, (*cb).narrowArithmetic, (*cb).inferNoWrap)
	t.add(on(ir.OpMul), (*cb).expand, (*cb).binaryOfSelects, rules("mul"), (*cb).absorbNegativeFactor, (*cb).constantIntoMerge, rules("mul_late"),
		(*cb).narrowArithmetic, (*cb).binaryOfSelectAndCondition, (*cb).inferNoWrap)
	t.add(on(ir.OpUDiv, ir.OpSDiv, ir.OpURem, ir.OpSRem), when(hasConstantOperand, (*cb).constantIntoMerge), rules("div"), (*cb).demandedBits)
	t.add(on(ir.OpShl, ir.OpLShr, ir.OpAShr), (*cb).demandedBits, (*cb).constantIntoMerge, rules("shift"), rules("shift_constant"))
	t.add(on(ir.OpShl), rules("shl"))
	t.add(on(ir.OpLShr, ir.OpAShr), rules("shr"))
	t.add(on(ir.OpShl, ir.OpLShr, ir.OpAShr), (*cb).inferShiftFlags)
	t.add(on(ir.OpFAdd, ir.OpFSub, ir.OpFMul, ir.OpFDiv), (*cb).constantIntoMerge)
	t.add(on(ir.OpFNeg, ir.OpFAdd, ir.OpFSub, ir.OpFMul, ir.OpFDiv), rules("float"))
	t.add(on(ir.OpFAdd, ir.OpFSub, ir.OpFMul), (*cb).binaryOfSelects, (*cb).floatAsInteger)
	t.add(on(ir.OpFAdd, ir.OpFSub), (*cb).collectTerms)
}

func (t *stepTable) addLogic(logicCompare, funnel step) {
	all, logic, threeVariables := on(ir.OpAnd, ir.OpOr, ir.OpXor), rules("logic"), rules("logic3")
	t.add(all, (*cb).demandedBits, (*cb).factor, (*cb).expand, (*cb).binaryOfSelects)
	t.add(on(ir.OpAnd), rules("and"), (*cb).constantIntoMerge, logic, rules("and_late"), threeVariables)
	t.add(on(ir.OpOr), (*cb).constantIntoMerge, (*cb).reversal, funnel, rules("or"), logic, threeVariables)
	t.add(on(ir.OpXor), rules("not"), (*cb).absorbNot, (*cb).disjointAsOr, rules("xor"), (*cb).constantIntoMerge, rules("xor_late"), logic, (*cb).differenceOfConditions)
	t.add(on(ir.OpAnd, ir.OpOr), when(isBoolean, (*cb).mergeConditions, logicCompare, (*cb).moveNotAcrossLogic), (*cb).assumeOtherOperand)
	t.add(on(ir.OpAnd, ir.OpOr, ir.OpXor, ir.OpAdd), rules("shift_pair"), (*cb).binaryOfSelectAndCondition)
	t.add(on(ir.OpOr), (*cb).inferDisjoint)
}

func (t *stepTable) addCasts(funnel step) {
	identities := rules("cast")
	for op := ir.OpTrunc; op <= ir.OpAddrSpaceCast; op++ {
		t.add(on(op), (*cb).castOfCast, (*cb).castIntoMerge)
	}
	notOnlyTruncated := func(in *ir.Instr) bool { return !feedsOnlyTrunc(in) }
	t.add(on(ir.OpTrunc), (*cb).narrowExpression, (*cb).demandedBits, identities, funnel, (*cb).truncAsExtract,
		(*cb).truncBeforeVector, (*cb).truncToKnownTrue, (*cb).castOfVScale, (*cb).inferCastFlags)
	t.add(on(ir.OpZExt), when(notOnlyTruncated, (*cb).widenUnsigned, identities, (*cb).castOfVScale, (*cb).inferCastFlags))
	t.add(on(ir.OpSExt), when(notOnlyTruncated, (*cb).widenSigned, identities, (*cb).castOfVScale))
	t.add(on(ir.OpFPTrunc), (*cb).narrowFloatArithmetic, (*cb).truncBeforeVector)
	t.add(on(ir.OpBitCast), (*cb).bitcastOfVector)
	t.add(on(ir.OpFPTrunc, ir.OpFPExt, ir.OpFPToSI, ir.OpFPToUI, ir.OpSIToFP, ir.OpIntToPtr, ir.OpPtrToInt, ir.OpBitCast), identities)
	t.add(on(ir.OpFPToSI, ir.OpFPToUI), (*cb).truncatesToZero)
	t.add(on(ir.OpUIToFP), (*cb).inferCastFlags)
	t.add(on(ir.OpPtrToInt), (*cb).addressArithmetic)
}

func (t *stepTable) addCompares() {
	comparesBooleans := func(in *ir.Instr) bool { return in.Operand(0).Type() == in.Type() }
	t.add(on(ir.OpICmp), (*cb).orderOperands, when(comparesBooleans, rules("icmp_bool")), rules("icmp_first"), (*cb).preferStrictBound, (*cb).preferCanonicalPredicate,
		(*cb).compareUnderBranches, (*cb).compareKnownBits, rules("icmp_cast"),
		when(func(in *ir.Instr) bool { return !isMinMaxCondition(in) },
			rules("icmp_zero"), rules("icmp_binary"),
			when(hasConstantOperand, (*cb).compareSumOfBools, (*cb).compareSum, (*cb).compareQuotient, (*cb).compareSaturated,
				rules("icmp_constant")),
			(*cb).comparePhi,
			(*cb).comparePointers, (*cb).compareSelect, (*cb).compareMinMax, (*cb).compareWithUnescaped, rules("icmp_extension"),
			(*cb).invertBothOperands, rules("icmp_late")))
	t.add(on(ir.OpFCmp), (*cb).orderOperands, (*cb).symmetricEquality, rules("fcmp"), (*cb).compareConverted, (*cb).constantIntoMerge)
}

func (t *stepTable) addSelects(logicCompare step) {
	ofBooleans := func(in *ir.Instr) bool { return in.Cond().Type() == in.Type() }
	t.add(on(ir.OpSelect), (*cb).selectKnowsCondition, when(ofBooleans, rules("select_bool"), (*cb).mergeConditions, logicCompare, (*cb).moveNotAcrossLogic),
		(*cb).selectOnNot, (*cb).preferOrderedCondition, (*cb).selectOnEquality, rules("select"), (*cb).minMaxBeforeCast,
		(*cb).selectWhatIsCompared, (*cb).clampAsTwoSelects, (*cb).shareBoundWithArm, (*cb).preferNegativeTest,
		(*cb).selectOnBit, (*cb).selectOfLikeOperations, (*cb).selectWithBoundaryArm, (*cb).selectIntoOperation, (*cb).selectOnPhi, rules("select_late"), (*cb).selectOnIdentity,
		(*cb).selectAfterBranch, (*cb).selectKnowsArm)
}

func (t *stepTable) addMemory() {
	t.add(on(ir.OpGEP), (*cb).normalizeIndices, (*cb).canonicalGEP, (*cb).gepOfGEP, (*cb).gepOfSum, (*cb).inferGEPFlags, (*cb).gepOfSelect)
	t.add(on(ir.OpAlloca), (*cb).canonicalAlloca, (*cb).allocaOfConstant, (*cb).unusedAllocation)
	t.add(on(ir.OpLoad), (*cb).loadAsUsed, (*cb).unpackLoad, (*cb).forwardToLoad, (*cb).loadFromNowhere, (*cb).loadOfSelect, (*cb).accessIsNotNull)
	t.add(on(ir.OpStore), (*cb).storeAsMade, (*cb).unpackStore, (*cb).uselessStore, (*cb).accessIsNotNull)
	t.add(on(ir.OpFence), (*cb).redundantFence)
	t.add(on(ir.OpExtractValue), (*cb).extractFromSource, (*cb).overflowAsRange)
	t.add(on(ir.OpInsertValue), (*cb).overwrittenInsert, (*cb).reassembledAggregate)
}

func (t *stepTable) addCalls() {
	isIntrinsic := func(in *ir.Instr) bool { return in.Intrinsic() != 0 }
	isLanewiseCall := func(in *ir.Instr) bool {
		return isVector(in) && facts.IsLanewiseIntrinsic(in.Intrinsic()) && !in.HasBundles()
	}
	integers := rules("intrinsic_int")
	t.add(on(ir.OpExtractValue), integers)
	t.add(on(ir.OpCall), (*cb).pointlessFree, (*cb).inheritNoUnwind,
		when(isIntrinsic, (*cb).orderArguments, (*cb).targetIntrinsic, rules("minmax"), integers, rules("intrinsic_float"), (*cb).intrinsicByID,
			(*cb).intrinsicIntoMerge, when(isLanewiseCall, (*cb).hoistOverShuffle, (*cb).hoistOverReverse)))
	t.add(on(ir.OpCall, ir.OpInvoke), (*cb).annotateAllocation, (*cb).annotateArguments, (*cb).checkCallee)
	t.add(on(ir.OpCall), (*cb).libraryCall)
	t.add(on(ir.OpCall, ir.OpInvoke), (*cb).returnedArgument, (*cb).unusedAllocation)
}

func (t *stepTable) addControl() {
	t.add(on(ir.OpPhi), (*cb).phiOfExtensions, (*cb).phiOfLikeOperations, (*cb).deadPhiCycle, (*cb).phiComparedWithZero, (*cb).redundantPhiWeb,
		(*cb).duplicatePhi, (*cb).phiOfCondition, (*cb).dependentRecurrence)
	t.add(on(ir.OpFreeze), (*cb).freezeOperand, (*cb).freezeConstant, (*cb).shareFreeze)
	t.add(on(ir.OpBr), (*cb).mergeStores, (*cb).canonicalBranch, (*cb).decidedBranch)
	t.add(on(ir.OpSwitch), (*cb).switchOnOperand, (*cb).narrowSwitch, (*cb).decidedBranch)
	t.add(on(ir.OpLandingPad), (*cb).redundantClauses)
	t.add(on(ir.OpRet), (*cb).returnIsNotNull)
	t.add(on(ir.OpUnreachable), (*cb).beforeUnreachable)
}

func (t *stepTable) addVectors() {
	t.add(on(ir.OpICmp, ir.OpFCmp), when(isVector, (*cb).hoistOverReverse, (*cb).hoistOverShuffle))
	t.add(on(ir.OpFNeg), when(isVector, (*cb).hoistOverReverse))
	t.add(on(ir.OpSelect), when(isVector, (*cb).selectAsBlend, (*cb).demandedLanes, (*cb).hoistOverReverse))
	t.add(on(ir.OpExtractElement), (*cb).canonicalLaneIndex, (*cb).extractThroughOperation, (*cb).extractDemandsLane)
	t.add(on(ir.OpInsertElement), (*cb).canonicalLaneIndex, (*cb).insertBeforeCast, (*cb).insertionsAsShuffle, (*cb).demandedLanes,
		(*cb).orderInsertions, (*cb).insertionsAsSplat, (*cb).insertIntoShuffle)
	t.add(on(ir.OpShuffleVector), (*cb).splatOfOperation, (*cb).shuffleOfBitcast, (*cb).canonicalShuffle, (*cb).blendOfOperations, (*cb).narrowSelect,
		(*cb).shuffleOfUnary, (*cb).demandedLanes, (*cb).shuffleOfInsert, (*cb).reorderExpression, (*cb).shuffleOfShuffle)
}
