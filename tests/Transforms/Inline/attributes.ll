; RUN: opt -passes=inline -S %s | FileCheck %s

declare ptr @make()
declare void @use(ptr)

define internal ptr @forwards() {
  %p = call ptr @make()
  ret ptr %p
}

; CHECK-LABEL: @result_promises_move_in(
; CHECK-NEXT: call nonnull align 8 ptr @make()
define ptr @result_promises_move_in() {
  %p = call nonnull align 8 ptr @forwards()
  ret ptr %p
}

define internal ptr @uses_first() {
  %p = call ptr @make()
  call void @use(ptr %p)
  ret ptr %p
}

; @use must get null, not poison.
; CHECK-LABEL: @result_is_used_inside(
; CHECK-NEXT: call ptr @make()
define ptr @result_is_used_inside() {
  %p = call nonnull ptr @uses_first()
  ret ptr %p
}

define internal ptr @insists() {
  %p = call noundef ptr @make()
  ret ptr %p
}

; CHECK-LABEL: @poison_would_become_undefined(
; CHECK-NEXT: call noundef ptr @make()
define ptr @poison_would_become_undefined() {
  %p = call nonnull ptr @insists()
  ret ptr %p
}

define internal void @probes_often() "stack-probe-size"="1024" {
  ret void
}

define internal void @profiled() "use-sample-profile" {
  ret void
}

; CHECK: define void @takes_smaller_probe_size() [[PROBES:#[0-9]+]]
; CHECK-NEXT: call void @profiled()
; CHECK-NEXT: ret void
; CHECK: attributes [[PROBES]] = { "stack-probe-size"="1024" }
define void @takes_smaller_probe_size() "stack-probe-size"="2048" {
  call void @probes_often()
  call void @profiled()
  ret void
}
