; The walk of the call graph has one snapshot, in which no address is stored anywhere. simplifycfg then puts the
; addresses into a table, and what is loaded from that must not count as apart from the variables.
; RUN: opt -passes='require<globals-aa>,cgscc(function(simplifycfg<sink-common-insts>,simplifycfg<switch-to-lookup>,gvn))' \
; RUN:   -S %s | FileCheck %s

target triple = "x86_64-unknown-linux-gnu"

@a = internal global i32 0
@b = internal global i32 0
@c = internal global i32 0
@d = internal global i32 0

; CHECK-LABEL: @writes_one(
; CHECK:         load ptr
; CHECK:         %v = load i32, ptr @a
define i32 @writes_one(i32 %i) {
entry:
  store i32 1, ptr @a
  switch i32 %i, label %d [ i32 0, label %a
                            i32 1, label %b
                            i32 2, label %c ]
a:
  store i32 2, ptr @a
  br label %join
b:
  store i32 2, ptr @b
  br label %join
c:
  store i32 2, ptr @c
  br label %join
d:
  store i32 2, ptr @d
  br label %join
join:
  %v = load i32, ptr @a
  ret i32 %v
}
