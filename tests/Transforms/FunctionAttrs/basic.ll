; RUN: opt -passes=function-attrs,rpo-function-attrs -S %s | FileCheck %s

@kept = global ptr null
declare void @unknown()
declare noalias ptr @allocate()

; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite){{$}}
; CHECK-NEXT: define noundef ptr @copy(ptr returned writeonly captures(ret: address, provenance) initializes((0, 4)) %to, ptr readonly captures(none) %from)
define ptr @copy(ptr %to, ptr %from) {
  %v = load i32, ptr %from
  store i32 %v, ptr %to
  ret ptr %to
}

; CHECK: define void @keeps(ptr %p)
define void @keeps(ptr %p) {
  store ptr %p, ptr @kept
  ret void
}

; CHECK: Function Attrs: nofree nosync nounwind memory(none){{$}}
; CHECK-NEXT: define void @ping(ptr readnone captures(none) %p)
define void @ping(ptr %p) {
  call void @pong(ptr %p)
  ret void
}

define void @pong(ptr %p) {
  call void @ping(ptr %p)
  ret void
}

; CHECK: define noalias ptr @fresh()
define ptr @fresh() {
  %p = call ptr @allocate()
  ret ptr %p
}

; CHECK: define ptr @shared()
define ptr @shared() {
  %p = call ptr @allocate()
  store ptr %p, ptr @kept
  ret ptr %p
}

; Another module's copy may be the one that runs.
; CHECK-NOT: Function Attrs
; CHECK: define linkonce_odr void @inexact(ptr %p) {
define linkonce_odr void @inexact(ptr %p) {
  ret void
}

; CHECK: Function Attrs: norecurse{{$}}
; CHECK-NEXT: define internal void @only_from_main()
define internal void @only_from_main() {
  call void @unknown()
  ret void
}

define void @main() norecurse {
  call void @only_from_main()
  ret void
}
