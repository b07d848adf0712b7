; RUN: opt -passes=inline -S %s | FileCheck %s

declare void @use(ptr)

define internal void @with_local() {
  %buffer = alloca [8 x i8]
  call void @use(ptr %buffer)
  ret void
}

; CHECK-LABEL: @local_in_loop(
; CHECK-NEXT: entry:
; CHECK-NEXT: %buffer.i = alloca
; CHECK: loop:
; CHECK-NEXT: @llvm.lifetime.start.p0(ptr %buffer.i)
; CHECK-NEXT: @use
; CHECK-NEXT: @llvm.lifetime.end.p0(ptr %buffer.i)
define void @local_in_loop(i1 %again) {
entry:
  br label %loop
loop:
  call void @with_local()
  br i1 %again, label %loop, label %done
done:
  ret void
}

define internal void @scribbles(ptr byval(i32) %own) {
  store i32 0, ptr %own
  ret void
}

; CHECK-LABEL: @keeps_its_value(
; CHECK: @llvm.memcpy.p0.p0.i64(ptr align 4 [[COPY:%.*]], ptr %p, i64 4
; CHECK-NEXT: store i32 0, ptr [[COPY]]
define void @keeps_its_value(ptr %p) {
  call void @scribbles(ptr byval(i32) %p)
  ret void
}

define internal void @forwards(ptr %p) {
  tail call void @use(ptr %p)
  ret void
}

; The call now gets the address of a local, so it is no longer a tail call.
; CHECK-LABEL: @passes_local(
; CHECK: {{^}}  call void @use(ptr %local)
define void @passes_local() {
  %local = alloca i8
  call void @forwards(ptr %local)
  ret void
}

define internal void @copies(ptr noalias %to, ptr %from) {
  %v = load i8, ptr %from
  store i8 %v, ptr %to
  ret void
}

; CHECK-LABEL: @scoped(
; CHECK-NEXT: @llvm.experimental.noalias.scope.decl(metadata [[SCOPE:![0-9]+]])
; CHECK-NEXT: load i8, ptr %b, align 1, !noalias [[SCOPE]]
; CHECK-NEXT: store i8 %v.i, ptr %a, align 1, !alias.scope [[SCOPE]]
define void @scoped(ptr %a, ptr %b) {
  call void @copies(ptr %a, ptr %b)
  ret void
}

define internal i8 @publishes(ptr noalias %p, ptr %slot) {
  store ptr %p, ptr %slot
  %same = load ptr, ptr %slot
  %v = load i8, ptr %same
  ret i8 %v
}

; CHECK-LABEL: @captured(
; CHECK: load i8, ptr %same.i, align 1{{$}}
define i8 @captured(ptr %a, ptr %b) {
  %v = call i8 @publishes(ptr %a, ptr %b)
  ret i8 %v
}
