; RUN: opt -mtriple=amdgcn-amd-amdhsa -passes='print<uniformity>' -disable-output %s 2>&1 | FileCheck %s

; All lanes that were in the loop leave it by one edge, and it is a uniform branch that bypasses it.
; CHECK-LABEL: 'one_way_out':
; CHECK:       {{^ +}}%looped = phi
define void @one_way_out(i1 inreg %enter, i1 %stop) {
entry:
  br i1 %enter, label %loop, label %done
loop:
  br i1 %stop, label %done, label %loop
done:
  %looped = phi i1 [ true, %loop ], [ false, %entry ]
  ret void
}

; CHECK-LABEL: 'joins_before_the_exit':
; CHECK-NOT:   CYCLES
; CHECK:       DIVERGENT: %arm = phi
; CHECK-NEXT:  {{^ +}}%same = phi
; CHECK:       {{^ +}}%after = add
define void @joins_before_the_exit(i1 %side, i1 inreg %stop) {
entry:
  br label %head
head:
  %n = phi i32 [ 0, %entry ], [ %next, %join ]
  br i1 %side, label %aside, label %join
aside:
  br label %join
join:
  %arm = phi i32 [ 1, %aside ], [ 2, %head ]
  %same = phi i32 [ %n, %aside ], [ poison, %head ]
  %next = add i32 %n, 1
  br i1 %stop, label %done, label %head
done:
  %after = add i32 %next, 1
  ret void
}

; CHECK-LABEL: 'entered_by_both':
; CHECK:       CYCLES ASSUMED DIVERGENT:
; CHECK-NEXT:  depth=1: entries(pong ping)
; CHECK:       DIVERGENT: %doubled = add
; CHECK-NEXT:  {{^ +}}%first = call
; CHECK-NEXT:  {{^ +}}%group = call
define void @entered_by_both(i1 %side, i32 inreg %x, i1 inreg %stop) {
entry:
  br i1 %side, label %ping, label %pong
ping:
  %doubled = add i32 %x, %x
  %first = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %doubled)
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  br label %pong
pong:
  br i1 %stop, label %done, label %ping
done:
  ret void
}

; CHECK-LABEL: 'entered_together':
; CHECK-NEXT:  ALL VALUES UNIFORM
define amdgpu_kernel void @entered_together(i1 %side, i32 %x, i1 %stop) {
entry:
  br i1 %side, label %ping, label %pong
ping:
  %doubled = add i32 %x, %x
  br label %pong
pong:
  br i1 %stop, label %done, label %ping
done:
  ret void
}

; With the loop's token, only the lanes that have left in the same iteration vote together.
; CHECK-LABEL: 'token_outlives_loop':
; CHECK:       DIVERGENT: %leavers = call
; CHECK-NEXT:  {{^ +}}%everyone = call
define void @token_outlives_loop(i1 %stop) convergent {
entry:
  %start = call token @llvm.experimental.convergence.entry()
  br label %loop
loop:
  %turn = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %start) ]
  br i1 %stop, label %done, label %loop
done:
  %leavers = call i64 @llvm.amdgcn.ballot.i64(i1 true) [ "convergencectrl"(token %turn) ]
  %everyone = call i64 @llvm.amdgcn.ballot.i64(i1 true) [ "convergencectrl"(token %start) ]
  ret void
}
