; One broken rule in each global.
; RUN: not opt -disable-output %s 2>&1 | FileCheck %s --implicit-check-not=error:

declare void @declared()

; CHECK: error: a dllexport global cannot be hidden
@hidden = hidden dllexport global i8 0

; CHECK: error: a dllimport global cannot be defined here
@imported = dllimport global i8 0

; CHECK: error: the attachment must hold one pointer
@associated = global i8 0, !associated !{i8 0}

; CHECK: error: the attachment cannot refer to its own global
@itself = global i8 0, !associated !{ptr @itself}

; CHECK: error: the bounds of a range have the wrong type
@absolute = external global i8, !absolute_symbol !{i8 0, i8 1}

; CHECK: error: a global cannot hold this target type
@opaque = external global { target("aarch64.other") }

; CHECK: error: the elements must have type { i32, ptr, ptr }
@llvm.global_ctors = appending global [0 x { i32, ptr, i8 }] zeroinitializer

; CHECK: error: each element must be a global with a name
@llvm.used = appending global [2 x ptr] [ptr @declared, ptr null]

; CHECK: error: @llvm.used cannot be used as a value
@reads_list = global ptr @llvm.used

; CHECK: error: an intrinsic cannot have its address taken
@table = global [1 x ptr] [ptr @llvm.trap]

; CHECK: error: an alias cannot point to an interposable alias
@through_weak = alias i8, ptr @weak

; CHECK: error: an available_externally alias must point to an available_externally global
@elsewhere = available_externally alias i8, ptr @defined

; CHECK: error: the resolver must return a pointer
@resolved = ifunc void (), ptr @resolver

@defined = global i8 0
@weak = weak alias i8, ptr @defined
@resolver = alias void (), ptr @nothing
declare void @llvm.trap()

define void @nothing() {
  ret void
}
