// Package structure holds the passes that give control flow the shape that lane masks need. A GPU runs both sides of a
// divergent branch one after the other with some lanes switched off, which takes properly nested ifs and loops.
//
//	fix-irreducible    gives each cycle one entry           irreducible.go
//	unify-loop-exits   gives each loop one exit             exits.go
//	structurizecfg     nests what is left, in that order    structurize.go
//
// None of them copies code. Each adds blocks that only branch, and booleans that remember where control was going, as
// in the proof of Böhm and Jacopini ("Flow Diagrams, Turing Machines and Languages with Only Two Formation Rules",
// 1966). They are legal because every thread still runs the old blocks in the old order. The graph gains paths that no
// thread takes, so a definition may no longer dominate its uses; ssa.go mends that with phis that are poison there.
package structure
