; RUN: opt -passes=move-auto-init -check-semantics -S %s | FileCheck %s

declare i1 @use(ptr)

; CHECK-LABEL: @only_annotated(
; CHECK: store i32 0, ptr %plain
; CHECK-NEXT: br i1
; CHECK: side:
; CHECK-NEXT: store i32 0, ptr %auto
define void @only_annotated(i1 %c) {
  %auto = alloca i32
  %plain = alloca i32
  store i32 0, ptr %auto, !annotation !0
  store i32 0, ptr %plain
  br i1 %c, label %side, label %end
side:
  call i1 @use(ptr %auto)
  call i1 @use(ptr %plain)
  br label %end
end:
  ret void
}

; CHECK-LABEL: @not_into_a_loop(
; CHECK: before:
; CHECK-NEXT: store i32 0, ptr %auto
define void @not_into_a_loop(i1 %c) {
  %auto = alloca i32
  store i32 0, ptr %auto, !annotation !0
  br i1 %c, label %before, label %end
before:
  br label %loop
loop:
  %more = call i1 @use(ptr %auto)
  br i1 %more, label %loop, label %end
end:
  ret void
}

!0 = !{!"auto-init"}
