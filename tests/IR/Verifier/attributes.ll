; Attributes must fit their place, their type and each other.
; RUN: split-file %s %t
; RUN: not opt -disable-output %t/invalid.ll 2>&1 | FileCheck %s
; RUN: opt -disable-output %t/valid.ll

;--- invalid.ll
declare void @sink(...)

; CHECK: the attribute nonnull does not apply to type i32
; CHECK: in @nonnull_int{{$}}
declare void @nonnull_int(i32 nonnull)

; CHECK: the attribute zeroext does not apply to type <2 x i8>
; CHECK: in @extend_vector{{$}}
declare void @extend_vector(<2 x i8> zeroext)

; CHECK: the attributes readnone and readonly exclude each other
; CHECK: in @two_accesses{{$}}
declare void @two_accesses(ptr readnone readonly)

; CHECK: only one parameter can be returned
; CHECK: in @returns_both{{$}}
declare i32 @returns_both(i32 returned, i32 returned)

; CHECK: optnone needs noinline
; CHECK: in @only_optnone{{$}}
declare void @only_optnone() optnone

; CHECK: writable needs a memory attribute
; CHECK: in @reads{{$}}
declare void @reads(ptr writable) memory(read)

; CHECK: allocsize must name integer parameters
; CHECK: in @sized_by_pointer{{$}}
declare ptr @sized_by_pointer(ptr) allocsize(0)

; CHECK: the attribute "frame-pointer" cannot have the value "some"
; CHECK: in @frames{{$}}
declare void @frames() "frame-pointer"="some"

; CHECK: "sign-return-address-key" needs
; CHECK: in @key_only{{$}}
declare void @key_only() "sign-return-address-key"="a_key"

; CHECK: this calling convention must return void
; CHECK: in @kernel{{$}}
declare amdgpu_kernel i32 @kernel()

; CHECK: a variadic argument cannot be sret
; CHECK: in @variadic_sret{{$}}
define void @variadic_sret(ptr %p) {
  call void (...) @sink(ptr sret(i32) %p)
  ret void
}

; CHECK: only an intrinsic can take or return token
; CHECK: in @takes_token{{$}}
declare void @takes_token(token)

; CHECK: only an intrinsic can take or return target
; CHECK: in @takes_handle{{$}}
declare void @takes_handle(target("dx.RawBuffer", i32, 0, 0))

;--- valid.ll
declare void @sink(...)

declare void @fits(ptr inreg sret(i32), <2 x ptr> align 4, [2 x float] nofpclass(nan), <2 x i8> range(i8 0, 4))

declare void @writeonly_int(i32 writeonly)

declare void @strings() "branch-target-enforcement" "target-features"="" "denormal-fp-math"="ieee" "unsafe-fp-math"="x"
