// Package rewrite applies peephole rules that are written as identities:
//
//	(x ^ y)' & x => x & ~y
//	(x << C1) u>> C2 => x & (-1 u>> C2) if C1 == C2
//
// A rule is a pattern, an optional "if" with conditions, and one or more results, each with conditions of its
// own. A line that starts with "=>", "~>" or "if" continues the rule. The first result that fits wins. "~>" changes
// the matched instruction in place, which keeps its attributes and metadata. "for $a $b in & |, | &" repeats the
// indented lines below it for each group of words. "given" adds conditions to all the rules below it.
//
// # Patterns
//
//	x, y, _            any value; a repeated name must be the same value
//	C, C1              an integer constant or a splat; D, D1 allow poison lanes; K, K1 are any constants with known bits
//	0, -1, 1.0, W-1    that constant, with poison lanes allowed; also SMIN, SMAX, inf, anyzero and poison
//	{C + 1}            the constant computed from names further left
//	+ - * u/ s/ u% s% << u>> s>> & | ^ ~    integer operations; +| is an add or a disjoint or
//	+. -. *. /. %.     floating-point operations
//	== != u< s>= oeq   comparisons; E is == or !=, U unsigned, S signed, R either order, P and Q any, F and G floating
//	c ? x : y          select; && and || are its Boolean forms, or the bitwise ones
//	zext(x), smax(x, y), uadd_sat(x, y)     casts, fneg, freeze and intrinsics; result(x) and overflow(x) extract
//	either(p, q)       one pattern or the other
//	+[nsw|nuw]         with these flags
//	a@(x + y)          names the instruction; r is the root
//	(x + y)'           has one use; of those marked with ", at least one has
//
// Commutative operations and comparisons match in both orders. So does a && or || at the root; if that is a select,
// the rule applies only if poison in each value of the result would reach the condition too, unless the result
// says frozen(x).
//
// # Results and conditions
//
// Both use the same operators, which fold on constants. A literal or a cast takes its type from its neighbours, and
// zext(x, y) casts to the type of y. W is the width of the root, or of the operands of a comparison. n(C), width(x)
// and their like are plain numbers, which < <= > >= compare. Flags are computed: +[nsw&r&a | nuw&nonneg(x)].
// Floating-point operations take the root's flags by default. x {swap(P)} y computes a predicate. Conditions are
// separated by commas and may bind a name with :=; a result may start with "t := value;". known(x u< y) asks for
// a proof, while x == y asks whether two values are the same one. The functions are in the files words*.go.
//
// A result that would be ill-typed, or that needs something impossible, is undone, and the rule does not apply.
package rewrite
