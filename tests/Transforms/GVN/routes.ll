; RUN: opt -passes=gvn -verify-each -S %s | FileCheck %s

; Two getelementptrs reach one address. The flags of the first also speak of the addresses on its way.

declare void @use(ptr)

; CHECK-LABEL: @detour(
; CHECK: %a = getelementptr [100 x i8], ptr %p, i64 1, i64 -99
; CHECK: ret ptr %a
define ptr @detour(ptr %p) {
  %a = getelementptr inbounds [100 x i8], ptr %p, i64 1, i64 -99
  call void @use(ptr %a)
  %b = getelementptr inbounds i8, ptr %p, i64 1
  ret ptr %b
}

; With a negative %i, only the first leaves the object.
; CHECK-LABEL: @other_order(
; CHECK: %a = getelementptr [1 x i32], ptr %p, i64 %i, i64 1
; CHECK: ret ptr %a
define ptr @other_order(ptr %p, i64 %i) {
  %a = getelementptr inbounds [1 x i32], ptr %p, i64 %i, i64 1
  call void @use(ptr %a)
  %b = getelementptr inbounds { i32, [4 x i32] }, ptr %p, i64 0, i32 1, i64 %i
  ret ptr %b
}

; CHECK-LABEL: @straight(
; CHECK: %a = getelementptr inbounds [4 x i8], ptr %p, i64 1, i64 2
; CHECK: ret ptr %a
define ptr @straight(ptr %p) {
  %a = getelementptr inbounds [4 x i8], ptr %p, i64 1, i64 2
  call void @use(ptr %a)
  %b = getelementptr inbounds i8, ptr %p, i64 6
  ret ptr %b
}

; CHECK-LABEL: @same_route(
; CHECK: %a = getelementptr inbounds [4 x i32], ptr %p, i64 0, i64 %i
; CHECK: ret ptr %a
define ptr @same_route(ptr %p, i64 %i) {
  %a = getelementptr inbounds [4 x i32], ptr %p, i64 0, i64 %i
  call void @use(ptr %a)
  %b = getelementptr inbounds i32, ptr %p, i64 %i
  ret ptr %b
}
