; Each pass gets a snapshot of its own input, so that one run gives what two give.
; RUN: opt -passes='require<globals-aa>,function(simplifycfg,function(gvn))' -S < %s -o %t.whole
; RUN: opt -passes=simplifycfg -S < %s | opt -passes='require<globals-aa>,gvn' -S -o %t.steps
; RUN: diff %t.whole %t.steps
; RUN: FileCheck %s < %t.whole

@g = internal global i32 0

; CHECK-LABEL: @reads(
; CHECK:         ret i32 1
define i32 @reads() {
  store i32 1, ptr @g
  call void @seems_to_write()
  %v = load i32, ptr @g
  ret i32 %v
}

define void @seems_to_write() {
entry:
  br i1 false, label %never, label %exit
never:
  store i32 2, ptr @g
  br label %exit
exit:
  ret void
}
