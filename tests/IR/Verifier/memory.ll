; Memory operations and their metadata.
; RUN: split-file %s %t
; RUN: not opt -disable-output %t/invalid.ll 2>&1 | FileCheck %s
; RUN: opt -disable-output %t/valid.ll

;--- invalid.ll
!0 = !{!"root"}
!1 = !{!"int", !0, i64 0}
!2 = !{!"float", !0, i64 0}
!3 = !{!"pair", !1, i64 0, !2, i64 4}

; CHECK: an atomic access must cover a power of two of bytes
; CHECK: in @odd_atomic{{$}}
define void @odd_atomic(ptr %p) {
  %x = load atomic i24, ptr %p unordered, align 4
  ret void
}

; CHECK: the bounds of a range have the wrong type
; CHECK: in @range_type{{$}}
define void @range_type(ptr %p) {
  %x = load i8, ptr %p, !range !{i32 0, i32 2}
  ret void
}

; CHECK: ranges must rise and neither overlap nor touch
; CHECK: in @ranges_touch{{$}}
define void @ranges_touch(ptr %p) {
  %x = load i8, ptr %p, !range !{i8 0, i8 2, i8 2, i8 4}
  ret void
}

; CHECK: this instruction cannot have !nonnull
; CHECK: in @nonnull_int{{$}}
define void @nonnull_int(ptr %p) {
  %x = load i8, ptr %p, !nonnull !{}
  ret void
}

; CHECK: the access type of a TBAA tag is not at its offset
; CHECK: in @wrong_field{{$}}
define void @wrong_field(ptr %p) {
  %x = load i32, ptr %p, !tbaa !{!3, !1, i64 4}
  ret void
}

; CHECK: this instruction cannot have this number of branch weights
; CHECK: in @one_weight{{$}}
define void @one_weight(i1 %c) {
  %x = select i1 %c, i8 1, i8 2, !prof !{!"branch_weights", i32 1}
  ret void
}

; CHECK: !prof must be branch_weights
; CHECK: in @other_profile{{$}}
define void @other_profile(i1 %c) {
  %x = select i1 %c, i8 1, i8 2, !prof !{!"guesses", i32 1}
  ret void
}

;--- valid.ll
!0 = !{!"root"}
!1 = !{!"int", !0, i64 0}
!2 = !{!"float", !0, i64 0}
!3 = !{!"pair", !1, i64 0, !2, i64 4}

define void @second_field(ptr %p) {
  %x = load float, ptr %p, !tbaa !{!3, !2, i64 4}
  ret void
}

define void @wrapping_ranges(ptr %p) {
  %x = load i8, ptr %p, !range !{i8 0, i8 2, i8 100, i8 -100}
  ret void
}

define void @atomic_vector(ptr %p) {
  %x = load atomic <2 x i32>, ptr %p unordered, align 8
  ret void
}
