; Bitcode of LLVM 14: typed pointers, old attributes, and constant expressions that are gone. Its source is
; Inputs/llvm14.txt.
; RUN: opt -S %S/Inputs/llvm14.bc | FileCheck %s

; The layout gains what its target has gained.
; CHECK: target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-
; CHECK: %list = type { ptr, ptr, <1 x i64> }
; CHECK: @second = global ptr getelementptr inbounds (%list, ptr @head, i32 0, i32 2)
; CHECK: @slot = global ptr getelementptr inbounds ({ [2 x ptr] }, ptr @vtable, i32 0, i32 0, i32 1)

; CHECK-LABEL: define i32 @attributes(ptr readonly captures(none) %p, ptr byval(%list) %l) #0 {
; CHECK:         call void @llvm.lifetime.start.p0(ptr %local)

; An expression becomes instructions before its user. A debug record adds none.
; CHECK-LABEL: define i32 @expressions(
; CHECK:         [[NULL:%.*]] = icmp eq ptr @weak, null
; CHECK-NEXT:    [[WIDE:%.*]] = zext i1 [[NULL]] to i32
; CHECK-NEXT:    %constexpr = add i32 %x, [[WIDE]]
; CHECK-NEXT:      #dbg_value(i32 %constexpr,
; CHECK-NEXT:      #dbg_value(i32 poison,
; CHECK:         [[CHOICE:%.*]] = select i1 %{{.*}}, i32 2, i32 3
; CHECK:         insertvalue { i32, i32 } %{{.*}}, i32 [[CHOICE]], 1
; CHECK:         [[NEGATED:%.*]] = fneg float bitcast (
; CHECK:         insertelement <2 x float> %{{.*}}, float [[NEGATED]], i32 1

; A division may trap, so the operand of a phi is computed on its own edge.
; CHECK:       phi.constexpr: ; preds = %entry, %entry
; CHECK:         udiv i32 1, ptrtoint (ptr @weak to i32)
; CHECK:         phi i32 [ %{{constexpr[0-9]+}}, %phi.constexpr ], [ %pair, %other ]

; CHECK-LABEL: define i32 @unsplittable(
; CHECK:         %constexpr = shl i32 ptrtoint (ptr @weak to i32), 1
; CHECK-NEXT:    indirectbr

; CHECK-LABEL: define void @asm_goto(
; CHECK-NEXT:    callbr void asm "", "r,!i,~{memory}"(i32 %x)

; CHECK-LABEL: define i64 @exclusive(
; CHECK-NEXT:    (ptr elementtype(i16) %p)

; CHECK: attributes #0 = { memory(argmem: read) uwtable "frame-pointer"="all" }

; An import inside a function moves from the unit to that function.
; CHECK:      !DICompileUnit({{.*}} imports: [[IMPORTS:![0-9]+]])
; CHECK:      [[IMPORTS]] = !{[[OUTSIDE:![0-9]+]]}
; CHECK-NEXT: [[OUTSIDE]] = !DIImportedEntity({{.*}} name: "outside"
; CHECK:      !DISubprogram({{.*}} retainedNodes: [[RETAINED:![0-9]+]])
; CHECK-NEXT: [[RETAINED]] = !{[[INSIDE:![0-9]+]]}
; CHECK-NEXT: [[INSIDE]] = !DIImportedEntity({{.*}} name: "inside"
; CHECK:      !DIDerivedType(tag: DW_TAG_member, baseType: !{{[0-9]+}}, size: 32, offset: 64)
