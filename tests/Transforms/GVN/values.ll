; RUN: opt -passes=gvn -check-semantics -S %s | FileCheck %s

declare void @use(i32)
declare i32 @read(ptr) memory(argmem: read) nounwind willreturn
declare i32 @vote(i32) convergent memory(none) nounwind willreturn

; CHECK-LABEL: @equal_on_edge(
; CHECK: yes:
; CHECK-NEXT: ret i32 8
; CHECK: no:
; CHECK-NEXT: ret i32 %x
define i32 @equal_on_edge(i32 %x) {
  %c = icmp eq i32 %x, 7
  br i1 %c, label %yes, label %no
yes:
  %y = add i32 %x, 1
  ret i32 %y
no:
  ret i32 %x
}

; CHECK-LABEL: @zero_has_two_signs(
; CHECK: ret double %x
define double @zero_has_two_signs(double %x) {
  %c = fcmp oeq double %x, 0.0
  br i1 %c, label %yes, label %no
yes:
  ret double %x
no:
  ret double 1.0
}

; CHECK-LABEL: @equal_pointers_differ_in_provenance(
; CHECK: store i8 0, ptr %q
define void @equal_pointers_differ_in_provenance(ptr %p, ptr %q) {
  %c = icmp eq ptr %p, %q
  br i1 %c, label %yes, label %no
yes:
  store i8 0, ptr %q
  ret void
no:
  ret void
}

; CHECK-LABEL: @reading_calls(
; CHECK: @use(i32 %a)
; CHECK: @use(i32 %a)
; CHECK: @use(i32 %c)
define void @reading_calls(ptr %p, ptr noalias %q) {
  %a = call i32 @read(ptr %p)
  store i32 0, ptr %q
  %b = call i32 @read(ptr %p)
  store i32 0, ptr %p
  %c = call i32 @read(ptr %p)
  call void @use(i32 %a)
  call void @use(i32 %b)
  call void @use(i32 %c)
  ret void
}

; The last sum has no flag, so none may stay on what now computes it.
; CHECK-LABEL: @completed_twice(
; CHECK-NOT: nsw
; CHECK: %c.pre-phi = phi i32
; CHECK-NEXT: ret i32 %c.pre-phi
define i32 @completed_twice(i32 %x, i32 %y, i1 %outer, i1 %inner, ptr %p) {
  br i1 %outer, label %head, label %other
head:
  br i1 %inner, label %left, label %right
left:
  %a = add nsw i32 %x, %y
  store i32 %a, ptr %p
  br label %join
right:
  br label %join
join:
  %b = add nsw i32 %x, %y
  store i32 %b, ptr %p
  br label %end
other:
  br label %end
end:
  %c = add i32 %x, %y
  ret i32 %c
}

; CHECK-LABEL: @convergent_stays(
; CHECK: join:
; CHECK-NEXT: %b = call i32 @vote(i32 %x)
define i32 @convergent_stays(i32 %x, i1 %c) convergent {
  br i1 %c, label %side, label %join
side:
  %a = call i32 @vote(i32 %x)
  call void @use(i32 %a)
  br label %join
join:
  %b = call i32 @vote(i32 %x)
  ret i32 %b
}
