// Package ir is LLVM 22's intermediate representation: types, constants, attributes, metadata,
// instructions, blocks, functions and modules.
//
// Fields are private, and every mutator counts its edit on the function that it changes. That is
// what lets [Cached] hand out an analysis result without any pass declaring what it preserves.
//
// Types, constants, attribute sets and uniqued metadata are interned in a [Context]: compare them
// with ==. Instructions, arguments and blocks have use lists; constants and globals have none, so
// that editing one function never writes to memory that another function can see.
//
// A [Module] holds [Global]s; a [Function] holds [Block]s, each a list of [Instr]s. There is one type of instruction,
// whose [Opcode] says what its operands mean, and a [Builder] makes well-formed ones. Packages asm and bitcode read
// and write modules, and package verify checks them. The LLVM Language Reference gives the meaning of it all.
//
// A misuse of this API, such as erasing a value that is still in use, panics.
package ir
