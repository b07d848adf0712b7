; A call inside a Windows funclet names its pad, or the back end deletes it as unreachable.
; RUN: opt -passes='loop(loop-idiom),dse,instcombine' -S %s | FileCheck %s
target triple = "x86_64-pc-windows-msvc"

@line = constant [4 x i8] c"%s\0A\00"

; CHECK-LABEL: @in_cleanup(
; CHECK: call {{.*}}@calloc(i64 1, i64 100) [ "funclet"(token %pad) ]
; CHECK: call {{.*}}@strlen({{.*}}%text) [ "funclet"(token %pad) ]
; CHECK: call {{.*}}@puts({{.*}}%text) [ "funclet"(token %pad) ]
define void @in_cleanup(ptr %text) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @may_throw() to label %out unwind label %cleanup
cleanup:
  %pad = cleanuppad within none []
  %block = call ptr @malloc(i64 100) [ "funclet"(token %pad) ]
  call void @llvm.memset.p0.i64(ptr %block, i8 0, i64 100, i1 false)
  br label %scan
scan:
  %scan.i = phi i64 [ 0, %cleanup ], [ %scan.next, %scan ]
  %scan.at = getelementptr inbounds i8, ptr %text, i64 %scan.i
  %scan.char = load i8, ptr %scan.at
  %scan.next = add i64 %scan.i, 1
  %scan.end = icmp eq i8 %scan.char, 0
  br i1 %scan.end, label %measured, label %scan
measured:
  %length = phi i64 [ %scan.i, %scan ]
  call void @use(ptr %block, i64 %length) [ "funclet"(token %pad) ]
  call i32 (ptr, ...) @printf(ptr @line, ptr %text) [ "funclet"(token %pad) ]
  cleanupret from %pad unwind to caller
out:
  ret void
}

; A catchret leaves the funclet.
; CHECK-LABEL: @after_catch(
; CHECK: call {{.*}}@strlen({{.*}}%text){{$}}
define i64 @after_catch(ptr %text) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @may_throw() to label %joined unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %pad = catchpad within %switch [ptr null, i32 64, ptr null]
  catchret from %pad to label %joined
joined:
  br label %scan
scan:
  %scan.i = phi i64 [ 0, %joined ], [ %scan.next, %scan ]
  %scan.at = getelementptr inbounds i8, ptr %text, i64 %scan.i
  %scan.char = load i8, ptr %scan.at
  %scan.next = add i64 %scan.i, 1
  %scan.end = icmp eq i8 %scan.char, 0
  br i1 %scan.end, label %measured, label %scan
measured:
  %length = phi i64 [ %scan.i, %scan ]
  ret i64 %length
}

; No bundle is right in a block that the function and a funclet share.
; CHECK-LABEL: @shared(
; CHECK-NOT: @strlen
; CHECK: load i8
; CHECK: store volatile i64 %scan.i
define void @shared(ptr %text, ptr %out) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @may_throw() to label %joined unwind label %cleanup
cleanup:
  %pad = cleanuppad within none []
  br label %joined
joined:
  br label %scan
scan:
  %scan.i = phi i64 [ 0, %joined ], [ %scan.next, %scan ]
  %scan.at = getelementptr inbounds i8, ptr %text, i64 %scan.i
  %scan.char = load i8, ptr %scan.at
  %scan.next = add i64 %scan.i, 1
  %scan.end = icmp eq i8 %scan.char, 0
  br i1 %scan.end, label %measured, label %scan
measured:
  %length = phi i64 [ %scan.i, %scan ]
  store volatile i64 %length, ptr %out
  unreachable
}

declare i32 @__CxxFrameHandler3(...)
declare void @may_throw()
declare void @use(ptr, i64)
declare i32 @printf(ptr, ...)
declare ptr @malloc(i64) allockind("alloc,uninitialized") allocsize(0) "alloc-family"="malloc" memory(inaccessiblemem: readwrite) nounwind willreturn
