; RUN: opt -passes=infer-alignment -S %s | FileCheck %s

; CHECK: load i8, ptr %eighth, align 8
; CHECK: store i8 %v, ptr %any, align 1
define void @offsets(ptr align 16 %p, i64 %i) {
  %eighth = getelementptr i8, ptr %p, i64 8
  %any = getelementptr i8, ptr %p, i64 %i
  %v = load i8, ptr %eighth, align 1
  store i8 %v, ptr %any, align 1
  ret void
}
