// Package asm reads and writes LLVM 22's textual IR: [Parse] and [Print].
//
// The parser is recursive descent over the grammar of the LLVM Language Reference, in two rounds. The first runs
// through the module and declares every type, global and numbered node. It skips whatever may refer forwards, and
// the second round comes back for that: nodes, initializers and function bodies. Since the module no longer changes
// by then, nodes and bodies are shared among goroutines.
//
// The first error panics, and Parse turns that into its result. What the parser shares with the reader of bitcode is
// in the internal packages reading and upgrade, and the printer is in package printer.
package asm
