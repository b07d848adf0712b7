; Each atomic operation gives the old value and stores the new one.

; RUN: lithe run --entry=integers %s i8:12*13 10 | FileCheck %s --check-prefix=INTEGERS
; INTEGERS: {{.*}}10,{{ ?}}22,{{ ?}}2,{{ ?}}8,{{ ?}}-9,{{ ?}}14,{{ ?}}6,{{ ?}}12,{{ ?}}10,{{ ?}}0,{{ ?}}10,{{ ?}}2,{{ ?}}2
define void @integers(ptr %p0, i8 %v) {
  atomicrmw xchg ptr %p0, i8 %v monotonic
  %p1 = getelementptr i8, ptr %p0, i64 1
  atomicrmw add ptr %p1, i8 %v monotonic
  %p2 = getelementptr i8, ptr %p0, i64 2
  atomicrmw sub ptr %p2, i8 %v monotonic
  %p3 = getelementptr i8, ptr %p0, i64 3
  atomicrmw and ptr %p3, i8 %v monotonic
  %p4 = getelementptr i8, ptr %p0, i64 4
  atomicrmw nand ptr %p4, i8 %v monotonic
  %p5 = getelementptr i8, ptr %p0, i64 5
  atomicrmw or ptr %p5, i8 %v monotonic
  %p6 = getelementptr i8, ptr %p0, i64 6
  atomicrmw xor ptr %p6, i8 %v monotonic
  %p7 = getelementptr i8, ptr %p0, i64 7
  atomicrmw max ptr %p7, i8 %v monotonic
  %p8 = getelementptr i8, ptr %p0, i64 8
  atomicrmw umin ptr %p8, i8 %v monotonic
  %p9 = getelementptr i8, ptr %p0, i64 9
  atomicrmw uinc_wrap ptr %p9, i8 %v monotonic
  %p10 = getelementptr i8, ptr %p0, i64 10
  atomicrmw udec_wrap ptr %p10, i8 %v monotonic
  %p11 = getelementptr i8, ptr %p0, i64 11
  atomicrmw usub_cond ptr %p11, i8 %v monotonic
  %p12 = getelementptr i8, ptr %p0, i64 12
  atomicrmw usub_sat ptr %p12, i8 %v monotonic
  ret void
}

; RUN: lithe run --entry=floats %s | FileCheck %s --check-prefix=FLOATS
; FLOATS: <2 x float> <2.5, 4>
define <2 x float> @floats() {
  %p = alloca <2 x float>
  store <2 x float> <float 1.0, float 4.0>, ptr %p
  atomicrmw fadd ptr %p, <2 x float> splat (float 1.0) monotonic
  atomicrmw fsub ptr %p, <2 x float> <float 0.5, float 1.0> monotonic
  atomicrmw fmax ptr %p, <2 x float> splat (float 2.5) monotonic
  %r = load <2 x float>, ptr %p
  ret <2 x float> %r
}

; RUN: lithe run --entry=exchange %s i32:5 5 | FileCheck %s --check-prefix=EQUAL
; EQUAL: {5, true}
; EQUAL: 9
; RUN: lithe run --entry=exchange %s i32:5 6 | FileCheck %s --check-prefix=UNEQUAL --implicit-check-not=9
; UNEQUAL: {5, false}
define {i32, i1} @exchange(ptr %p, i32 %expected) {
  %r = cmpxchg ptr %p, i32 %expected, i32 9 seq_cst seq_cst
  ret {i32, i1} %r
}
