; The example of docs/passes-scalar.md.
; RUN: opt -passes='sroa,early-cse,simplifycfg' -S %s | FileCheck %s

; CHECK:      %less = icmp slt i32 %a, %b
; CHECK-NEXT: %spec.select = select i1 %less, i32 %b, i32 %a
; CHECK-NEXT: ret i32 %spec.select
define i32 @max(i32 %a, i32 %b) {
entry:
  %result = alloca i32
  store i32 %a, ptr %result
  %less = icmp slt i32 %a, %b
  br i1 %less, label %then, label %done
then:
  store i32 %b, ptr %result
  br label %done
done:
  %r = load i32, ptr %result
  ret i32 %r
}
