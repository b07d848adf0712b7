; Each way to write a constant.
; RUN: opt -S < %s | FileCheck --match-full-lines %s

@ints = global { i1, i8, i8, i128, i16, i16 } { i1 1, i8 255, i8 -128, i128 170141183460469231731687303715884105728, i16 u0x7FFF, i16 s0x8000 }
@floats = global { float, double, double, half, bfloat } { float 0x3FB99999A0000000, double -1.5e+300, double 0x7FF4000000000001, half 0.5, bfloat 0xR4049 }
@wide = global { x86_fp80, fp128, ppc_fp128 } { x86_fp80 0xK3FFF8000000000000001, fp128 0xL00000000000000013FFF000000000000, ppc_fp128 0xM3FF00000000000000000000000000000 }
@signaling = global float 0x7FF0000020000000
@text = constant [6 x i8] c"a\22\\\0A\FF\00"
@bytes = constant [2 x i8] [i8 104, i8 105]
@zeros = global [2 x i32] [i32 0, i32 0]
@same = global <2 x i32> <i32 3, i32 3>
@splat = global <2 x ptr> splat (ptr @later)
@mixed = global <{ ptr, i8, i8 }> <{ ptr null, i8 undef, i8 poison }>
@label = global ptr blockaddress(@jump, %out)
@wrapped = global [2 x ptr] [ptr dso_local_equivalent @jump, ptr no_cfi @jump]
@signed = global ptr ptrauth (ptr @later, i32 2, i64 9)
@0 = global ptr @3
@3 = global ptr @0
@later = global i8 0

define void @jump() {
  indirectbr ptr blockaddress(@jump, %out), [label %out]
out:
  ret void
}

; CHECK: @ints = global { i1, i8, i8, i128, i16, i16 } { i1 true, i8 -1, i8 -128, i128 -170141183460469231731687303715884105728, i16 32767, i16 -32768 }
; CHECK-NEXT: @floats = global { float, double, double, half, bfloat } { float 0x3FB99999A0000000, double -1.500000e+300, double 0x7FF4000000000001, half 0xH3800, bfloat 0xR4049 }
; CHECK-NEXT: @wide = global { x86_fp80, fp128, ppc_fp128 } { x86_fp80 0xK3FFF8000000000000001, fp128 0xL00000000000000013FFF000000000000, ppc_fp128 0xM3FF00000000000000000000000000000 }
; CHECK-NEXT: @signaling = global float 0x7FF0000020000000
; CHECK-NEXT: @text = constant [6 x i8] c"a\22\\\0A\FF\00"
; CHECK-NEXT: @bytes = constant [2 x i8] c"hi"
; CHECK-NEXT: @zeros = global [2 x i32] zeroinitializer
; CHECK-NEXT: @same = global <2 x i32> splat (i32 3)
; CHECK-NEXT: @splat = global <2 x ptr> <ptr @later, ptr @later>
; CHECK-NEXT: @mixed = global <{ ptr, i8, i8 }> <{ ptr null, i8 undef, i8 poison }>
; CHECK-NEXT: @label = global ptr blockaddress(@jump, %out)
; CHECK-NEXT: @wrapped = global [2 x ptr] [ptr dso_local_equivalent @jump, ptr no_cfi @jump]
; CHECK-NEXT: @signed = global ptr ptrauth (ptr @later, i32 2, i64 9)
; CHECK-NEXT: @0 = global ptr @1
; CHECK-NEXT: @1 = global ptr @0
; CHECK-NEXT: @later = global i8 0
; CHECK: define void @jump() {
; CHECK-NEXT: indirectbr ptr blockaddress(@jump, %out), [label %out]
; CHECK: out: ; preds = %0
; CHECK-NEXT: ret void
; CHECK-NEXT: }
