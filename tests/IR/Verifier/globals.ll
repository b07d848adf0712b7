; Variables, aliases and ifuncs.
; RUN: split-file %s %t
; RUN: not opt -disable-output %t/invalid.ll 2>&1 | FileCheck %s
; RUN: opt -disable-output %t/valid.ll

;--- invalid.ll
@elsewhere = external global i32
@here = global i32 0

; CHECK: a common variable must be zero
; CHECK: in @common{{$}}
@common = common global i32 1

; CHECK: only a global array can have appending linkage
; CHECK: in @grows{{$}}
@grows = appending global i32 0

; CHECK: a global cannot have a scalable type
; CHECK: in @scalable{{$}}
@scalable = external global <vscale x 2 x i8>

; CHECK: the elements must be pointers
; CHECK: in @llvm.used{{$}}
@llvm.used = appending global [1 x i8] [i8 1]

; CHECK: an alias must point to a definition
; CHECK: in @to_declaration{{$}}
@to_declaration = alias i32, ptr @elsewhere

; CHECK: aliases cannot form a cycle
; CHECK: in @itself{{$}}
@itself = alias i32, ptr @itself

; CHECK: the resolver must be a function
; CHECK: in @resolved{{$}}
@resolved = ifunc void (), ptr @here

;--- valid.ll
@elsewhere = external global i32
@here = global i32 0

@twice = alias i8, getelementptr (i8, ptr @once, i64 ptrtoint (ptr @once to i64))
@once = alias i8, ptr @here

@inside = alias i8, getelementptr (i8, ptr @here, i64 1)

@llvm.global_ctors = appending global [0 x { i32, ptr, ptr }] zeroinitializer

@tagged = global i32 0, section "s", sanitize_memtag
