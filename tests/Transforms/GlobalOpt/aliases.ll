; RUN: opt -passes=globalopt -S %s | FileCheck %s --implicit-check-not=@hidden_body --implicit-check-not=@shortcut

; CHECK-DAG: @replaceable = weak alias void (), ptr @target
; CHECK-DAG: @pinned = internal alias void (), ptr @target
@public = dso_local alias void (), ptr @hidden_body
@shortcut = internal alias void (), ptr @target
@replaceable = weak alias void (), ptr @target
@pinned = internal alias void (), ptr @target
@llvm.compiler.used = appending global [1 x ptr] [ptr @pinned], section "llvm.metadata"

; CHECK: define dso_local void @public()
define internal void @hidden_body() {
  ret void
}

define dso_local void @target() {
  ret void
}

; CHECK-LABEL: @caller(
; CHECK-NEXT: call void @public()
; CHECK-NEXT: call void @target()
; CHECK-NEXT: call void @replaceable()
; CHECK-NEXT: call void @pinned()
define void @caller() {
  call void @public()
  call void @shortcut()
  call void @replaceable()
  call void @pinned()
  ret void
}
