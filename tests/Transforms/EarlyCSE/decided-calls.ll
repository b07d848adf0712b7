; RUN: opt -passes=early-cse -verify-each -S %s | FileCheck %s
; A branch on a pure call decides later calls only if they are pure too.

declare i1 @query(i32)
declare void @use(i1, i1, i1)

; CHECK-LABEL: @attributes_differ(
; CHECK: call void @use(i1 true, i1 %reads, i1 %votes)
define void @attributes_differ(i32 %x, ptr %p) {
  %first = call i1 @query(i32 %x) memory(none)
  br i1 %first, label %then, label %done
then:
  store i32 1, ptr %p
  %pure = call i1 @query(i32 %x) memory(none) nounwind willreturn
  %reads = call i1 @query(i32 %x) memory(read)
  %votes = call i1 @query(i32 %x) memory(none) convergent
  call void @use(i1 %pure, i1 %reads, i1 %votes)
  ret void
done:
  ret void
}
