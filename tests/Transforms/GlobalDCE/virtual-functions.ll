; RUN: opt -passes=globaldce -S %s | FileCheck %s

; CHECK: @closed = constant [2 x ptr] [ptr null, ptr @called]
; CHECK: @open = constant [1 x ptr] [ptr @called_elsewhere]
@closed = constant [2 x ptr] [ptr @uncalled, ptr @called], !type !{i64 0, !"Closed"}, !vcall_visibility !{i64 2}
@open = constant [1 x ptr] [ptr @called_elsewhere], !type !{i64 0, !"Open"}

define internal void @uncalled() {
  ret void
}

define internal void @called() {
  ret void
}

define internal void @called_elsewhere() {
  ret void
}

define { ptr, i1 } @second_slot(ptr %table) {
  %slot = call { ptr, i1 } @llvm.type.checked.load(ptr %table, i32 8, metadata !"Closed")
  ret { ptr, i1 } %slot
}

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"Virtual Function Elim", i32 1}
