; RUN: opt -passes=inline -S %s | FileCheck %s

define void @sanitized() sanitize_address { ret void }
define void @signed() "sign-return-address"="all" { ret void }
define void @null_is_valid() null_pointer_is_valid { ret void }
define void @no_builtins() "no-builtin-memcpy" { ret void }
define void @flushes() "denormal-fp-math"="preserve-sign" { ret void }
define void @other_processor() "target-cpu"="znver3" { ret void }
define void @any_denormals() "denormal-fp-math"="dynamic" { ret void }

; CHECK-LABEL: @plain(
; CHECK-NEXT: call void @sanitized()
; CHECK-NEXT: call void @signed()
; CHECK-NEXT: call void @null_is_valid()
; CHECK-NEXT: call void @no_builtins()
; CHECK-NEXT: call void @flushes()
; CHECK-NEXT: call void @other_processor()
; CHECK-NEXT: ret void
define void @plain() {
  call void @sanitized()
  call void @signed()
  call void @null_is_valid()
  call void @no_builtins()
  call void @flushes()
  call void @other_processor()
  call void @any_denormals()
  ret void
}

define void @demanding() sspreq noimplicitfloat "no-jump-tables"="true" "min-legal-vector-width"="512" { ret void }
define void @silent() { ret void }

; A promise stays only if both make it, and a restriction holds if either has it.
; CHECK: define void @takes_restrictions() [[RESTRICTED:#[0-9]+]]
define void @takes_restrictions() mustprogress ssp "no-nans-fp-math"="true" "min-legal-vector-width"="128" {
  call void @demanding()
  ret void
}

; CHECK: define void @loses_its_width() {
define void @loses_its_width() "min-legal-vector-width"="128" {
  call void @silent()
  ret void
}

; CHECK: attributes [[RESTRICTED]] = { noimplicitfloat sspreq "min-legal-vector-width"="512" "no-jump-tables"="true" "no-nans-fp-math"="false" }
