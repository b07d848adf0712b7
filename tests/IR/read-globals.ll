; Linkage, placement and the other keywords of globals.
; RUN: opt -S < %s | FileCheck --match-full-lines %s

source_filename = "dir/caf\C3\A9.c"
target triple = "x86_64-unknown-linux-gnu"
module asm ".text"
module asm "nop"

@plain = dso_local local_unnamed_addr global i32 0, section ".data.x", partition "p", code_model "large", align 16
@tls = internal thread_local(initialexec) addrspace(2) externally_initialized global i8 1, no_sanitize_address
@grouped = linkonce_odr hidden constant i8 2, comdat($group), !note !0 #1
@weak = extern_weak dllimport global i8
@other_name = weak protected alias i32, ptr @plain
@inside = alias i8, getelementptr (i8, ptr @plain, i64 1)
@chosen = ifunc void (), ptr @resolve
$group = comdat largest
$resolve = comdat any

define private fastcc noundef ptr @resolve() unnamed_addr #0 section ".text.r" comdat align 32 gc "shadow-stack" prefix i8 1 prologue i8 144 personality ptr @personality !note !0 {
  ret ptr null
}

declare !note !0 cc 300 i32 @personality(...) addrspace(0)

attributes #0 = { nounwind alignstack=8 "key"="value" }
attributes #1 = { "bss-section"="b" }
!0 = !{}

; CHECK: source_filename = "dir/caf\C3\A9.c"
; CHECK-NEXT: target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
; CHECK-NEXT: target triple = "x86_64-unknown-linux-gnu"
; CHECK: module asm ".text"
; CHECK-NEXT: module asm "nop"
; CHECK: $resolve = comdat any
; CHECK: $group = comdat largest
; CHECK: @plain = dso_local local_unnamed_addr global i32 0, section ".data.x", partition "p", code_model "large", align 16
; CHECK-NEXT: @tls = internal thread_local(initialexec) addrspace(2) externally_initialized global i8 1, no_sanitize_address
; CHECK-NEXT: @grouped = linkonce_odr hidden constant i8 2, comdat($group), !note !0 #0
; CHECK-NEXT: @weak = extern_weak dllimport global i8
; CHECK: @other_name = weak protected alias i32, ptr @plain
; CHECK-NEXT: @inside = alias i8, getelementptr (i8, ptr @plain, i64 1)
; CHECK: @chosen = ifunc void (), ptr @resolve
; CHECK: ; Function Attrs: nounwind alignstack(8)
; CHECK-NEXT: define private fastcc noundef ptr @resolve() unnamed_addr #1 section ".text.r" comdat align 32 gc "shadow-stack" prefix i8 1 prologue i8 -112 personality ptr @personality !note !0 {
; CHECK-NEXT: ret ptr null
; CHECK-NEXT: }
; CHECK: declare !note !0 cc300 i32 @personality(...)
; CHECK: attributes #0 = { "bss-section"="b" }
; CHECK-NEXT: attributes #1 = { nounwind alignstack=8 "key"="value" }
; CHECK: !0 = !{}
