; Each part has its own subprogram, and finds its variables through the frame.
; RUN: echo 'attributes #0 = { nounwind }' | cat %s - | opt -passes=coro-split -S | FileCheck %s -DFROM=%frame -DSTEP=
; RUN: echo 'attributes #0 = { noinline optnone }' | cat %s - | opt -passes=coro-split -S \
; RUN:   | FileCheck %s -DFROM=%frame.debug '-DSTEP=DW_OP_deref, '

declare ptr @malloc(i64)
declare void @free(ptr)
declare void @touch(ptr captures(none), i32)

; CHECK-LABEL: define ptr @f(
; CHECK: #dbg_declare(ptr %a.addr,

; CHECK: define internal fastcc void @f.resume({{.*}} !dbg [[RESUME:![0-9]+]]
; CHECK: #dbg_declare(ptr [[FROM]], [[A:![0-9]+]], !DIExpression([[STEP]]DW_OP_plus_uconst, 24),
; CHECK: #dbg_declare(ptr [[FROM]], [[FRAME:![0-9]+]],
; CHECK: #dbg_value(ptr [[FROM]], [[N:![0-9]+]], !DIExpression([[STEP]]DW_OP_plus_uconst, 20, DW_OP_deref),
; CHECK-NEXT: #dbg_value(i32 poison,
; CHECK: call void @touch({{.*}}), !dbg [[CALL:![0-9]+]]
; CHECK: br {{.*}} !llvm.loop [[LOOP:![0-9]+]]

; CHECK-DAG: [[RESUME]] = distinct !DISubprogram(name: "f", linkageName: "f.resume",
; CHECK-DAG: [[A]] = !DILocalVariable(name: "a", scope: [[BLOCK:![0-9]+]],
; CHECK-DAG: [[BLOCK]] = distinct !DILexicalBlock(scope: [[RESUME]],
; CHECK-DAG: [[N]] = !DILocalVariable(name: "n", arg: 1, scope: [[RESUME]],
; CHECK-DAG: [[CALL]] = !DILocation(line: 3, scope: [[BLOCK]])
; CHECK-DAG: [[LOOP]] = distinct !{[[LOOP]], [[CALL]]}
; CHECK-DAG: [[FRAME]] = !DILocalVariable(name: "__coro_frame", scope: [[RESUME]],
; CHECK-DAG: !DIDerivedType(tag: DW_TAG_member, name: "__promise", {{.*}} size: 32, offset: 128,
; CHECK-DAG: !DIDerivedType(tag: DW_TAG_member, name: "__coro_index", {{.*}} size: 8, offset: 256,
define ptr @f(i32 %n, i32 %unused) presplitcoroutine #0 !dbg !3 {
entry:
  %promise = alloca i32
  %a = alloca i64, align 8
    #dbg_declare(ptr %promise, !10, !DIExpression(), !8)
    #dbg_declare(ptr %a, !6, !DIExpression(), !8)
  %id = call token @llvm.coro.id(i32 0, ptr %promise, ptr null, ptr null)
  %frame = call ptr @llvm.coro.begin(token %id, ptr null)
  call void @touch(ptr %a, i32 0), !dbg !8
  %s = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %s, label %leave [ i8 0, label %loop  i8 1, label %destroy ]
loop:
    #dbg_value(i32 %n, !7, !DIExpression(), !8)
    #dbg_value(i32 %unused, !7, !DIExpression(), !8)
  call void @touch(ptr %a, i32 %n), !dbg !8
  %again = load volatile i1, ptr %a
  br i1 %again, label %loop, label %last, !llvm.loop !11
last:
  %t = call i8 @llvm.coro.suspend(token none, i1 true)
  switch i8 %t, label %leave [ i8 0, label %destroy  i8 1, label %destroy ]
destroy:
  %freed = call ptr @llvm.coro.free(token %id, ptr %frame)
  call void @free(ptr %freed)
  br label %leave
leave:
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  ret ptr %frame
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.cpp", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0, declaration: !12, retainedNodes: !{!6, !7})
!4 = !DISubroutineType(types: !{null})
!5 = distinct !DILexicalBlock(scope: !3, file: !1, line: 2)
!6 = !DILocalVariable(name: "a", scope: !5, type: !9)
!7 = !DILocalVariable(name: "n", arg: 1, scope: !3, type: !9)
!8 = !DILocation(line: 3, scope: !5)
!9 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!10 = !DILocalVariable(name: "__promise", scope: !3, type: !9)
!11 = distinct !{!11, !8}
!12 = !DISubprogram(name: "f", file: !1, type: !4, spFlags: 0)
