; RUN: opt -passes=indvars -S %s | FileCheck %s --check-prefixes=CHECK,DECIDED,WIDE,REPLACED
; RUN: opt -passes=indvars -indvars-predicate-loops=0 -S %s | FileCheck %s --check-prefixes=CHECK,TESTED
; RUN: opt -passes=indvars -indvars-widen-indvars=false -S %s | FileCheck %s --check-prefixes=CHECK,NARROW
; RUN: opt -passes=indvars -disable-lftr -S %s | FileCheck %s --check-prefixes=CHECK,ORDERED

target datalayout = "e-n8:16:32:64"

; CHECK-LABEL: @no_effect(
; DECIDED: br i1 false, label %loop, label %done
; TESTED:  br i1 %exitcond, label %loop, label %done
define void @no_effect(i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add nuw i8 %i, 1
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @fill(
; WIDE:     phi i64
; NARROW:   phi i32
; REPLACED: icmp ne
; ORDERED:  icmp samesign ult
define void @fill(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %wide = sext i32 %i to i64
  %address = getelementptr i8, ptr %p, i64 %wide
  store i8 1, ptr %address
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, 10
  br i1 %more, label %loop, label %done
done:
  ret void
}
