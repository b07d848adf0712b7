; RUN: opt -passes=amdgpu-printf-runtime-binding -S %s | FileCheck %s
; RUN: opt -O0 -S %s | FileCheck %s
; RUN: sed 's/^; openmp: //' %s | opt -passes=amdgpu-printf-runtime-binding -S | FileCheck %s --check-prefix=OPENMP
; RUN: sed 's/@plain)/%%format)/' %s | not opt -passes=amdgpu-printf-runtime-binding -S 2>&1 | FileCheck %s --check-prefix=VARIABLE
; OPENMP:     call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) @plain)
; VARIABLE:   @result calls printf with a format that is not a constant string
target triple = "amdgcn-amd-amdhsa"

@numbers = private addrspace(4) constant [31 x i8] c"%hhd %#hx 5%% %f %.1f %v2hhd:\0A\00"
@strings = private addrspace(4) constant [7 x i8] c"%s%s%s\00"
@plain = private addrspace(4) constant [5 x i8] c"four\00"
@empty = private addrspace(4) constant [1 x i8] zeroinitializer
declare i32 @printf(ptr addrspace(4), ...)

; The last argument has no conversion, and 0.1 is no float.
; CHECK-LABEL: @widths(
; CHECK-DAG:     [[BYTE:%.*]] = sext i8 %byte to i32
; CHECK-DAG:     [[SHORT:%.*]] = zext i16 %short to i32
; CHECK-DAG:     [[PAIR:%.*]] = sext <2 x i8> %pair to <2 x i32>
; CHECK:         [[RECORD:%.*]] = call ptr addrspace(1) @__printf_alloc(i32 32)
; CHECK-NEXT:    [[ROOM:%.*]] = icmp ne ptr addrspace(1) [[RECORD]], null
; CHECK-NEXT:    br i1 [[ROOM]], label %printf.fill, label %printf.done
; CHECK:         store i32 4, ptr addrspace(1) [[RECORD]], align 4
; CHECK:         store i32 [[BYTE]],
; CHECK:         store i32 [[SHORT]],
; CHECK:         store float %x,
; CHECK:         store double 1.000000e-01, ptr addrspace(1) {{.*}}, align 4
; CHECK-NEXT:    [[LAST:%.*]] = getelementptr i8, ptr addrspace(1) [[RECORD]], i64 24
; CHECK-NEXT:    store <2 x i32> [[PAIR]], ptr addrspace(1) [[LAST]], align 4
; CHECK-NEXT:    br label %printf.done
define void @widths(i8 %byte, i16 %short, float %x, <2 x i8> %pair) {
  %wide = fpext float %x to double
  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) @numbers, i8 %byte, i16 %short, double %wide, double 0.1, <2 x i8> %pair, i32 9)
  ret void
}

; "four" and its end; the empty string; "???".
; CHECK-LABEL: @text(
; CHECK:         @__printf_alloc(i32 20)
; CHECK:         store i32 1920298854,
; CHECK:         store i32 0,
; CHECK:         store i32 -256,
; CHECK:         store i32 4144959,
define void @text(ptr addrspace(4) %unknown) {
  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) @strings, ptr addrspace(4) @plain, ptr addrspace(4) @empty, ptr addrspace(4) %unknown)
  ret void
}

; CHECK-LABEL: @result(
; CHECK:         [[ROOM:%.*]] = icmp ne
; CHECK-NEXT:    [[FULL:%.*]] = xor i1 [[ROOM]], true
; CHECK-NEXT:    [[STATUS:%.*]] = sext i1 [[FULL]] to i32
; CHECK:         ret i32 [[STATUS]]
define i32 @result(ptr addrspace(4) %format) {
  %status = call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) @plain)
  ret i32 %status
}

; CHECK-LABEL: @not_the_builtin(
; CHECK-NEXT:    call i32 (ptr addrspace(4), ...) @printf(
define void @not_the_builtin() {
  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) @empty) nobuiltin
  ret void
}

; New formats are numbered after those that the module has.
; CHECK: !{!"1:0:earlier"}
; CHECK: !{!"2:0:four"}
; CHECK: !{!"3:3:8:4:4:%s%s%s"}
; CHECK: !{!"4:5:4:4:4:8:8:%hhd %#hx 5%% %f %.1f %v2hhd\\72\\n"}
!llvm.printf.fmts = !{!0}
!0 = !{!"1:0:earlier"}
; openmp: !llvm.module.flags = !{!1}
; openmp: !1 = !{i32 7, !"openmp", i32 51}
