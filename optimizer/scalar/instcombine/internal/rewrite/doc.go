// Package rewrite applies peephole rules that are written as identities, in the manner of Go's generic.rules and of
// Alive (Lopes, Menendez, Nagarakatte and Regehr, "Provably Correct Peephole Optimizations with Alive", PLDI 2015):
//
//	and-of-xor-operand:  x & (x ^ y)' => x & ~y
//	mask-by-shift-pair:  (x << C1) u>> C2 => x & (-1 u>> C2) if C1 == C2
//
// docs/rules.md is the reference for the language. A rule goes through these files:
//
//	lex.go, parse.go, parse_expr.go    text => a tree of nodes (node.go) for the pattern, each condition and each result
//	book.go, index.go, shape.go        an index that rejects most rules from the top two levels of an expression
//	match.go                           a backtracking matcher, which binds the pattern's names
//	conclude.go                        picks the first result whose conditions hold, and builds it
//	eval.go, eval_call.go, term.go     evaluate conditions and results
//	fastmath.go                        limits the fast-math flags of what is built
//	words*.go                          the functions that rules can call
//	instance*.go                       random code in the shape of a pattern, on which rules are tested and proved
//
// # Poison lanes and undef
//
// A rule is written for scalars, and the matcher keeps it right for vectors. No constant with an undef lane matches a
// constant pattern. One with a poison lane does where the root is poison in that lane anyway. In the arm of a select,
// which may hide the poison, it matches only if the result cannot get hold of that lane (see [Machine.capture]).
package rewrite
