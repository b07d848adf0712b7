; RUN: lithe run %s | FileCheck %s
target datalayout = "p:64:64:64:32"

; An icmp sees only the 32 bits of the address.
; CHECK: i1 true
define i1 @equals_null() {
  %p = inttoptr i64 4294967296 to ptr
  %r = icmp eq ptr %p, null
  ret i1 %r
}
