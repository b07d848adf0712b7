; RUN: opt -passes=called-value-propagation -S %s | FileCheck %s
; RUN: opt -passes=called-value-propagation -cvp-max-functions-per-value=1 -S %s | FileCheck %s --check-prefix=ONE

@handler = internal global ptr null
@leaked = internal global ptr @a
@public = global ptr @a

declare void @a()
declare void @b()
declare void @keep(ptr)

; CHECK-LABEL: @through_select(
; CHECK:         call void %f(), !callees ![[BOTH:[0-9]+]]
; ONE-LABEL:   @through_select(
; ONE:           call void %f(){{$}}
define void @through_select(i1 %c) {
  %f = select i1 %c, ptr @b, ptr @a
  call void %f()
  ret void
}

; CHECK-LABEL: @through_parameter(
; CHECK:         call void %f(), !callees ![[BOTH]]
define internal void @through_parameter(ptr %f) {
  call void %f()
  ret void
}

define internal ptr @choose(i1 %c) {
entry:
  br i1 %c, label %side, label %join
side:
  br label %join
join:
  %f = phi ptr [ @a, %entry ], [ poison, %side ]
  ret ptr %f
}

; CHECK-LABEL: @through_variable_and_result(
; CHECK:         call void %f(), !callees ![[A:[0-9]+]]
define void @through_variable_and_result() {
  %chosen = call ptr @choose(i1 false)
  store ptr %chosen, ptr @handler
  %f = load ptr, ptr @handler
  call void %f()
  call void @through_parameter(ptr %f)
  call void @through_parameter(ptr @b)
  ret void
}

define weak ptr @replaceable() {
  ret ptr @a
}

; Code that is not in sight may supply each of these.
; CHECK-LABEL: @unknown_sources(
; CHECK:         call void %f(){{$}}
; CHECK:         call void %g(){{$}}
; CHECK:         call void %h(){{$}}
; CHECK:         call void %i(){{$}}
; CHECK:         call void %j(){{$}}
define void @unknown_sources(ptr %f) {
  call void %f()
  call void @keep(ptr @leaked)
  %g = load ptr, ptr @leaked
  call void %g()
  %h = load ptr, ptr @public
  call void %h()
  %i = call ptr @replaceable()
  call void %i()
  %j = load ptr, ptr %f
  call void %j()
  ret void
}

; CHECK: ![[BOTH]] = !{ptr @a, ptr @b}
; CHECK: ![[A]] = !{ptr @a}
