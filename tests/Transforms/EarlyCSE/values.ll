; RUN: opt -passes=early-cse -check-semantics -S %s | FileCheck %s
; RUN: opt -passes=early-cse -earlycse-debug-hash -S %s | FileCheck %s

declare void @use(i32, i32)
declare i32 @vote(i32) convergent memory(none) nounwind willreturn

; CHECK-LABEL: @commuted_loses_flags(
; CHECK-NEXT: %a = add i32 %x, %y
; CHECK-NEXT: ret i32 %a
define i32 @commuted_loses_flags(i32 %x, i32 %y) {
  %a = add nsw i32 %x, %y
  %b = add i32 %y, %x
  %both = call i32 @llvm.umax(i32 %a, i32 %b)
  ret i32 %both
}

; CHECK-LABEL: @not_commutative(
; CHECK: @use(i32 %a, i32 %b)
define void @not_commutative(i32 %x, i32 %y) {
  %a = sub i32 %x, %y
  %b = sub i32 %y, %x
  call void @use(i32 %a, i32 %b)
  ret void
}

; CHECK-LABEL: @opposite_selects(
; CHECK: @use(i32 %a, i32 %a)
define void @opposite_selects(i32 %x, i32 %y, i32 %n) {
  %less = icmp slt i32 %n, 7
  %more = icmp sge i32 %n, 7
  %a = select i1 %less, i32 %x, i32 %y
  %b = select i1 %more, i32 %y, i32 %x
  call void @use(i32 %a, i32 %b)
  ret void
}

; CHECK-LABEL: @known_on_each_edge(
; CHECK: yes:
; CHECK-NEXT: ret i1 true
; CHECK: no:
; CHECK-NEXT: ret i1 false
define i1 @known_on_each_edge(i32 %x, i32 %y) {
  %c = icmp ult i32 %x, %y
  br i1 %c, label %yes, label %no
yes:
  %d = icmp ugt i32 %y, %x
  ret i1 %d
no:
  %e = icmp ult i32 %x, %y
  ret i1 %e
}

; Fewer lanes may be active in the second block.
; CHECK-LABEL: @convergent_in_other_block(
; CHECK: @use(i32 %all, i32 %some)
define void @convergent_in_other_block(i32 %x, i1 %c) convergent {
  %all = call i32 @vote(i32 %x)
  br i1 %c, label %side, label %end
side:
  %some = call i32 @vote(i32 %x)
  call void @use(i32 %all, i32 %some)
  br label %end
end:
  ret void
}
