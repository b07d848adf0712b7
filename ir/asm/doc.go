// Package asm reads and writes LLVM 22's textual IR: [Parse] and [Print].
package asm
