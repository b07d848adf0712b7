; RUN: opt -passes='dse,dce,loop-mssa(licm)' -verify-each -S %s | FileCheck %s
; "sideeffect" says that assembly does more than its operands and its memory attribute show.

; CHECK-LABEL: @never_read(
; CHECK-NEXT: alloca
; CHECK-NEXT: call void asm sideeffect "in $0"
; CHECK-NEXT: ret void
define void @never_read() {
  %p = alloca i32
  call void asm sideeffect "in $0", "=*m"(ptr elementtype(i32) %p) nounwind willreturn nosync memory(argmem: write)
  call void asm "clear $0", "=*m"(ptr elementtype(i32) %p) nounwind willreturn nosync memory(argmem: write)
  ret void
}

; CHECK-LABEL: @unused(
; CHECK-NEXT: call i32 asm sideeffect "in $0"
; CHECK-NEXT: ret void
define void @unused() {
  %a = call i32 asm sideeffect "in $0", "=r"() nounwind willreturn memory(none)
  %b = call i32 asm "clear $0", "=r"() nounwind willreturn memory(none)
  ret void
}

; CHECK-LABEL: @repeated(
; CHECK: {{^}}loop:
; CHECK-NEXT: phi
; CHECK-NEXT: call void asm sideeffect "in $0"
define void @repeated(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  call void asm sideeffect "in $0", "=*m"(ptr elementtype(i32) %p) nounwind willreturn nosync memory(argmem: write)
  %next = add i8 %i, 1
  %more = icmp ult i8 %next, 10
  br i1 %more, label %loop, label %done
done:
  ret void
}
