; RUN: opt -passes='print<memoryssa>' -disable-output %s 2>&1 | FileCheck %s

; CHECK: MemorySSA for function: triangle
define void @triangle(ptr noalias %p, ptr noalias %q, i1 %c) {
entry:
; CHECK: ; 1 = MemoryDef(liveOnEntry)
; CHECK-NEXT: store i32 0, ptr %p
  store i32 0, ptr %p
  br i1 %c, label %side, label %join
side:
; CHECK: ; 2 = MemoryDef(1)
; CHECK-NEXT: store i32 1, ptr %q
  store i32 1, ptr %q
  br label %join
join:
; CHECK: ; 3 = MemoryPhi({entry,1},{side,2})
; CHECK-NEXT: ; MemoryUse(1)
; CHECK-NEXT: %above = load
; CHECK-NEXT: ; MemoryUse(3)
; CHECK-NEXT: %merged = load
  %above = load i32, ptr %p
  %merged = load i32, ptr %q
  ret void
}
