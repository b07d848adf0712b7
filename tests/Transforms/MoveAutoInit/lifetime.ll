; RUN: opt -passes=move-auto-init -verify-each -check-semantics -S %s | FileCheck %s

declare void @use(ptr)

; At the top of %again the variable is dead, so a store there would be undefined.
; CHECK-LABEL: @not_past_the_end(
; CHECK: store i32 0, ptr %x
; CHECK-NEXT: br i1 %c
define void @not_past_the_end(i1 %c) {
  %x = alloca i32
  call void @llvm.lifetime.start.p0(ptr %x)
  store i32 0, ptr %x, !annotation !0
  br i1 %c, label %ends, label %out
ends:
  call void @llvm.lifetime.end.p0(ptr %x)
  br label %again
again:
  call void @llvm.lifetime.start.p0(ptr %x)
  store i32 1, ptr %x
  call void @use(ptr %x)
  br label %out
out:
  ret void
}

; The variable is dead on only one of the paths to the call.
; CHECK-LABEL: @dead_on_one_path(
; CHECK: store i32 0, ptr %x
; CHECK-NEXT: br i1 %c
define void @dead_on_one_path(i1 %c) {
  %x = alloca i32
  call void @llvm.lifetime.start.p0(ptr %x)
  store i32 0, ptr %x, !annotation !0
  br i1 %c, label %ends, label %join
ends:
  call void @llvm.lifetime.end.p0(ptr %x)
  br label %join
join:
  %p = select i1 %c, ptr null, ptr %x
  call void @use(ptr %p)
  ret void
}

; An end that does not lead to the use is no obstacle, nor is that of another variable.
; CHECK-LABEL: @ends_elsewhere(
; CHECK: side:
; CHECK-NEXT: store i32 0, ptr %x
define void @ends_elsewhere(i1 %c) {
  %x = alloca i32
  %other = alloca i32
  call void @llvm.lifetime.start.p0(ptr %x)
  call void @llvm.lifetime.start.p0(ptr %other)
  store i32 0, ptr %x, !annotation !0
  call void @llvm.lifetime.end.p0(ptr %other)
  br i1 %c, label %side, label %out
side:
  call void @use(ptr %x)
  br label %out
out:
  call void @llvm.lifetime.end.p0(ptr %x)
  ret void
}

!0 = !{!"auto-init"}
