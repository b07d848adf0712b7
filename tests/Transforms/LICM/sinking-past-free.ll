; A call that reads nothing is still undefined once its dereferenceable argument has been freed.
; RUN: opt -S -passes='loop-mssa(licm)' %s | FileCheck %s --check-prefix=LICM
; RUN: opt -S -passes=indvars %s | FileCheck %s --check-prefix=INDVARS
; RUN: opt -S -passes=loop-sink %s | FileCheck %s --check-prefix=SINK

declare void @free(ptr)
declare void @use(i64, i64)
declare i64 @hash(ptr dereferenceable(8)) memory(none) nounwind willreturn
declare i64 @address(ptr) memory(none) nounwind willreturn

; LICM-LABEL: @out_of_the_loop(
; LICM:       call i64 @hash(
; LICM-NEXT:  call void @free(
; LICM:       exit:
; LICM:       call i64 @address(ptr %object.lcssa)
define void @out_of_the_loop(ptr %list, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %slot = getelementptr ptr, ptr %list, i64 %i
  %object = load ptr, ptr %slot
  %address = call i64 @address(ptr %object)
  %hash = call i64 @hash(ptr %object)
  call void @free(ptr %object)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  call void @use(i64 %address, i64 %hash)
  ret void
}

; INDVARS-LABEL: @across_the_loop(
; INDVARS:       call i64 @hash(
; INDVARS-NEXT:  call void @free(
; INDVARS:       exit:
; INDVARS-NEXT:  call i64 @address(
define void @across_the_loop(ptr %object, i64 %n) {
entry:
  %address = call i64 @address(ptr %object)
  %hash = call i64 @hash(ptr %object)
  call void @free(ptr %object)
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  call void @use(i64 %address, i64 %hash)
  ret void
}

; SINK-LABEL: @into_the_loop(
; SINK:       call i64 @hash(
; SINK-NEXT:  call void @free(
; SINK:       cold:
; SINK-NEXT:  call i64 @address(
define void @into_the_loop(ptr %object, i64 %key) !prof !0 {
entry:
  %address = call i64 @address(ptr %object)
  %hash = call i64 @hash(ptr %object)
  call void @free(ptr %object)
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %found = icmp eq i64 %i, %key
  br i1 %found, label %cold, label %latch, !prof !1
cold:
  call void @use(i64 %address, i64 %hash)
  br label %latch
latch:
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 10
  br i1 %more, label %loop, label %exit, !prof !2
exit:
  ret void
}

!0 = !{!"function_entry_count", i64 1}
!1 = !{!"branch_weights", i32 1, i32 2000}
!2 = !{!"branch_weights", i32 9, i32 1}
