; Every kind of type, used before its definition where that is allowed.
; RUN: opt -S < %s | FileCheck --match-full-lines %s

%list = type { ptr, %payload, [0 x i8] }
%payload = type <{ i1, i777, <3 x half> }>
%hidden = type opaque
%7 = type { %payload }
%word = type i32
%"with space" = type {}

@a = external global %list
@b = external global %hidden
@c = external global { %7, %word, %"with space" }
@huge = global [4294967295 x [4294967295 x i8]] zeroinitializer

declare void @floats(half, bfloat, float, double, x86_fp80, fp128, ppc_fp128)
declare void @vectors(<2 x ptr addrspace(3)>, <vscale x 4 x i1>)
declare target("spirv.Image", void, 1, 0) @targets(target("aarch64.svcount"), ...)
declare i8 addrspace(1)* @typed_pointers(i32**, void (i8*, ...)*, %list*)

; CHECK: %0 = type { %payload }
; CHECK-NEXT: %list = type { ptr, %payload, [0 x i8] }
; CHECK-NEXT: %payload = type <{ i1, i777, <3 x half> }>
; CHECK-NEXT: %hidden = type opaque
; CHECK-NEXT: %"with space" = type {}
; CHECK: @a = external global %list
; CHECK-NEXT: @b = external global %hidden
; CHECK-NEXT: @c = external global { %0, i32, %"with space" }
; CHECK-NEXT: @huge = global [4294967295 x [4294967295 x i8]] zeroinitializer
; CHECK: declare void @floats(half, bfloat, float, double, x86_fp80, fp128, ppc_fp128)
; CHECK: declare void @vectors(<2 x ptr addrspace(3)>, <vscale x 4 x i1>)
; CHECK: declare target("spirv.Image", void, 1, 0) @targets(target("aarch64.svcount"), ...)
; CHECK: declare ptr addrspace(1) @typed_pointers(ptr, ptr, ptr)
