// Package edit holds the edits that passes share, so that each is got right once. lithe's own passes use it, and a
// pass in another module is written with it in the same way.
//
// # Promises
//
// Flags such as nsw, call attributes such as noundef, and metadata such as !range are promises. Each holds for one
// instruction, with its operands, at its place. A pass that changes any of the three says what it has done, and one
// table (promises_table.go) decides which promises survive. Metadata of a kind that the table lacks is dropped.
//
//	What the pass does                                         What it calls
//	uses an earlier instruction in the place of a later one    [Replace], or [Weaken] to keep the later one
//	runs one instruction in the place of two                   [Merge]
//	runs an instruction where it did not run                   [Speculate], or [DropUndefinedPromises]
//	moves an instruction out of its round of a loop            [LeaveRound]
//	gets the same result from other operands                   [Restate], [SetArg]
//	groups floating-point arithmetic anew                      [Regrouped]
//	lets an instruction give another result                    [Repurpose], or [DropPoisonPromises]
//	makes a new instruction that does an old one's work        [Inherit]
//	passes or returns poison where there was a value           [AllowPoison]
//	has proved something new                                   [Annotate], or the instruction's AddFlags and AddAttrs
//
// # Is it allowed?
//
// Some instructions are tied to their place in the control flow, whatever they read or write: a convergent call is
// one. [CanDuplicate], [CanMerge], [CanMove], [CanDefineIn], [CanSplitBefore] and [CanThreadPast] know them all. They
// do not look at memory or at undefined behaviour: ask analysis/alias and [facts.CanSpeculate] as well.
//
// # Other edits
//
//   - Dead code: [IsDead], [Erase], [EraseIfDead], [SimplifyAway], [EraseUnreachableBlocks]. Debug records follow
//     what is erased.
//   - Control flow, with the phis kept right: [JumpTo], [FoldTerminator], [RemoveCases], [SplitEdge], [SplitPreds],
//     [MergeIntoPred], [BypassEmptyBlock], [MakeUnreachable]. A pass that lets one terminator take over the
//     back edges of another runs under [LoopPromises].
//   - Copies of code: [Mapping], then [RenewScopes] and [MergeCopies].
//   - SSA form for a value with several definitions: [Variable].
//   - A function's signature and all its calls: [Reshaping].
package edit
