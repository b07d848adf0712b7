; No phi can carry a resource handle of DirectX, so no pass may make one.
; RUN: opt -passes=lcssa -verify-each -S %s | FileCheck %s --implicit-check-not='phi target'
; RUN: opt -passes=mem2reg -verify-each -S %s | FileCheck %s --check-prefixes=CHECK,PROMOTED
; RUN: opt -passes=jump-threading -verify-each -disable-output %s
; RUN: opt -passes=instcombine -verify-each -disable-output %s
; RUN: opt -passes=gvn -verify-each -disable-output %s
; RUN: opt -passes='simplifycfg<sink-common-insts>' -verify-each -disable-output %s
; RUN: opt -passes='loop-mssa(licm)' -verify-each -disable-output %s
; RUN: opt -passes='loop(simple-loop-unswitch<nontrivial>)' -verify-each -disable-output %s
; RUN: opt -O3 -verify-each -disable-output %s

%handle = type target("dx.RawBuffer", i32, 1, 0)

; CHECK-LABEL: @after_loop(
define i32 @after_loop(ptr noalias %table, ptr noalias %last, i1 %which) {
entry:
  br label %loop
loop:
  %h = load volatile %handle, ptr %table
  %other = load volatile %handle, ptr %table
  %chosen = select i1 %which, %handle %h, %handle %other
  store %handle %chosen, ptr %last
  %again = call i1 @more() nounwind willreturn memory(inaccessiblemem: readwrite)
  br i1 %again, label %loop, label %out
out:
  %n = call i32 @llvm.dx.resource.updatecounter(%handle %h, i8 1)
  ret i32 %n
}

; CHECK-LABEL: @either(
; CHECK: alloca
define i32 @either(ptr %p, ptr %q, i1 %first, i1 %wanted) {
entry:
  %slot = alloca %handle
  br i1 %first, label %left, label %right
left:
  %a = load volatile %handle, ptr %p
  store %handle %a, ptr %slot
  br label %join
right:
  %unused = call i1 @more()
  %b = load %handle, ptr %q
  store %handle %b, ptr %slot
  br label %join
join:
  %counts = phi i1 [ true, %left ], [ %wanted, %right ]
  %h = load %handle, ptr %slot
  br i1 %counts, label %count, label %skip
count:
  %n = call i32 @llvm.dx.resource.updatecounter(%handle %h, i8 1)
  ret i32 %n
skip:
  ret i32 0
}

; CHECK-LABEL: @set_once(
; PROMOTED-NOT: alloca
; PROMOTED: ret i32
define i32 @set_once(ptr %p) {
  %slot = alloca %handle
  %a = load %handle, ptr %p
  store %handle %a, ptr %slot
  %h = load %handle, ptr %slot
  %n = call i32 @llvm.dx.resource.updatecounter(%handle %h, i8 1)
  ret i32 %n
}

declare i1 @more()
