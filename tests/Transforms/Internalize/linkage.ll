; RUN: opt -passes=internalize -internalize-public-api-list='main,api_*' -S %s | FileCheck %s
; RUN: echo main > %t.names
; RUN: echo 'api_*' >> %t.names
; RUN: opt -passes=internalize -internalize-public-api-file=%t.names -S %s | FileCheck %s
; RUN: not opt -passes=internalize -internalize-public-api-list='[' -S %s 2>&1 | FileCheck %s --check-prefix=BAD
; BAD: error: internalize: '[' is not a pattern of names

; CHECK:     $pair = comdat nodeduplicate
; CHECK-NOT: $alone
$pair = comdat any
$alone = comdat any
$api_group = comdat any

; CHECK:      @plain = internal global
; CHECK-NEXT: @used = global
; CHECK-NEXT: @llvm.used = appending global
; CHECK-NEXT: @set_by_the_host = externally_initialized global
; CHECK-NEXT: @exported = dllexport global
; CHECK-NEXT: @__stack_chk_guard = global
; CHECK-NEXT: @declared = external global
; CHECK-NEXT: @alone = internal global i32 0{{$}}
; CHECK-NEXT: @pair = internal global i32 0, comdat
; CHECK-NEXT: @pair_too = internal global i32 0, comdat($pair)
; CHECK-NEXT: @api_group = linkonce_odr global
; CHECK-NEXT: @beside_public = linkonce_odr global
; CHECK:      @other_name = internal alias
@plain = hidden global i32 0
@used = global i32 0
@llvm.used = appending global [1 x ptr] [ptr @used]
@set_by_the_host = externally_initialized global i32 0
@exported = dllexport global i32 0
@__stack_chk_guard = global i64 0
@declared = external global i32
@alone = linkonce_odr global i32 0, comdat
@pair = linkonce_odr global i32 0, comdat
@pair_too = linkonce_odr global i32 0, comdat($pair)
@api_group = linkonce_odr global i32 0, comdat
@beside_public = linkonce_odr global i32 0, comdat($api_group)
@other_name = alias i32, ptr @plain

; CHECK: define i32 @main()
; CHECK: define internal void @helper()
; CHECK: define available_externally void @copy()
define i32 @main() {
  ret i32 0
}

define weak void @helper() {
  ret void
}

define available_externally void @copy() {
  ret void
}
