; RUN: opt -passes=annotation2metadata,annotation-remarks -pass-remarks-analysis=annotation -S %s 2>&1 | FileCheck %s

; CHECK:      remark: <unknown>:0:0: Annotated 1 instructions with auto-init
; CHECK-NEXT: remark: <unknown>:0:0: Annotated 2 instructions with secret
; CHECK-NOT:  remark:

@text = private constant [7 x i8] c"secret\00", section "llvm.metadata"
@data = global i32 0
@llvm.global.annotations = appending global [2 x { ptr, ptr, ptr, i32, ptr }] [
  { ptr, ptr, ptr, i32, ptr } { ptr @marked, ptr @text, ptr null, i32 1, ptr null },
  { ptr, ptr, ptr, i32, ptr } { ptr @data, ptr @text, ptr null, i32 2, ptr null }], section "llvm.metadata"

; CHECK-LABEL: define void @marked(
; CHECK-NEXT:    store i32 0, ptr %p, align 4, !annotation ![[BOTH:[0-9]+]]
; CHECK-NEXT:    ret void, !annotation
define void @marked(ptr %p) {
  store i32 0, ptr %p, !annotation !{!"auto-init"}
  ret void
}

; CHECK-LABEL: define void @unmarked(
; CHECK-NEXT:    ret void{{$}}
define void @unmarked() {
  ret void
}

; CHECK: ![[BOTH]] = !{!"auto-init", !"secret"}
