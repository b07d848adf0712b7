; RUN: opt -passes=sroa -S -data-layout=e-n8:16:32:64 %s | FileCheck %s --check-prefixes=CHECK,LITTLE
; RUN: opt -passes=sroa -S -data-layout=E-n8:16:32:64 %s | FileCheck %s --check-prefixes=CHECK,BIG

declare void @use(ptr)

; CHECK-LABEL: @copy_between_structs(
; CHECK-NEXT: ret float %y
define float @copy_between_structs(i32 %x, float %y) {
  %a = alloca { i32, float }
  %b = alloca { i32, float }
  %a.y = getelementptr i8, ptr %a, i64 4
  %b.y = getelementptr i8, ptr %b, i64 4
  store i32 %x, ptr %a
  store float %y, ptr %a.y
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 8, i1 false)
  %r = load float, ptr %b.y
  ret float %r
}

; CHECK-LABEL: @first_byte(
; BIG-NEXT: lshr i32 %x, 24
; LITTLE-NEXT: trunc i32 %x to i8
define i8 @first_byte(i32 %x) {
  %a = alloca i32
  store i32 %x, ptr %a
  %r = load i8, ptr %a
  ret i8 %r
}

; CHECK-LABEL: @filled(
; CHECK-NEXT: ret i16 257
define i16 @filled() {
  %a = alloca [4 x i16]
  call void @llvm.memset.p0.i64(ptr %a, i8 1, i64 8, i1 false)
  %third = getelementptr i16, ptr %a, i64 2
  %r = load i16, ptr %third
  ret i16 %r
}

; CHECK-LABEL: @lane(
; CHECK-NEXT: insertelement <4 x float> %v, float %x, i32 2
define <4 x float> @lane(<4 x float> %v, float %x) {
  %a = alloca <4 x float>
  store <4 x float> %v, ptr %a
  %third = getelementptr float, ptr %a, i64 2
  store float %x, ptr %third
  %r = load <4 x float>, ptr %a
  ret <4 x float> %r
}

; CHECK-LABEL: @whole_struct(
; CHECK-NOT: alloca
; CHECK: [[SECOND:%.*]] = extractvalue { i8, i32 } %s, 1
; CHECK-NEXT: ret i32 [[SECOND]]
define i32 @whole_struct({ i8, i32 } %s) {
  %a = alloca { i8, i32 }
  store { i8, i32 } %s, ptr %a
  %second = getelementptr i8, ptr %a, i64 4
  %r = load i32, ptr %second
  ret i32 %r
}

; CHECK-LABEL: @escapes(
; CHECK-NEXT: alloca [2 x i32]
define i32 @escapes() {
  %a = alloca [2 x i32]
  %second = getelementptr i32, ptr %a, i64 1
  store i32 1, ptr %a
  call void @use(ptr %second)
  %r = load i32, ptr %a
  ret i32 %r
}

; CHECK-LABEL: @variable_index(
; CHECK-NEXT: alloca [2 x i32]
define i32 @variable_index(i1 %i) {
  %a = alloca [2 x i32]
  store i64 5, ptr %a, align 4
  %n = zext i1 %i to i64
  %at = getelementptr i32, ptr %a, i64 %n
  %r = load i32, ptr %at
  ret i32 %r
}

; CHECK-LABEL: @volatile_field(
; CHECK-NEXT: [[FIELD:%.*]] = alloca i32
; CHECK-NEXT: store volatile i32 %x, ptr [[FIELD]]
; CHECK-NEXT: ret i32 7
define i32 @volatile_field(i32 %x) {
  %a = alloca [2 x i32]
  %second = getelementptr i32, ptr %a, i64 1
  store i32 7, ptr %a
  store volatile i32 %x, ptr %second
  %r = load i32, ptr %a
  ret i32 %r
}
