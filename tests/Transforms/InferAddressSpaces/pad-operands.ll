; RUN: opt -passes=infer-address-spaces -verify-each -S %s | FileCheck %s
; No cast can stand between a phi and a pad, so a cleanuppad keeps its flat phi.

target triple = "amdgcn-amd-amdhsa"

declare void @may_throw()
declare i32 @__CxxFrameHandler3(...)

; CHECK-LABEL: @taken_by_pad(
; CHECK: [[FLAT:%[^ ]+]] = phi ptr [
; CHECK: cleanuppad within none [ptr [[FLAT]]]
; CHECK-NEXT: store i8 0, ptr addrspace(3)
define void @taken_by_pad(ptr addrspace(3) %a, ptr addrspace(3) %b) personality ptr @__CxxFrameHandler3 {
entry:
  %flat.a = addrspacecast ptr addrspace(3) %a to ptr
  invoke void @may_throw() to label %second unwind label %cleanup
second:
  %flat.b = addrspacecast ptr addrspace(3) %b to ptr
  invoke void @may_throw() to label %done unwind label %cleanup
cleanup:
  %p = phi ptr [ %flat.a, %entry ], [ %flat.b, %second ]
  %pad = cleanuppad within none [ptr %p]
  store i8 0, ptr %p
  cleanupret from %pad unwind to caller
done:
  ret void
}
