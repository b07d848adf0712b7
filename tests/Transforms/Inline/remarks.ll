; RUN: opt -passes=inline -inline-threshold=10 -pass-remarks=inline -disable-output %s 2>&1 | FileCheck %s --check-prefix=PASSED --implicit-check-not=remark
; RUN: opt -passes=inline -inline-threshold=10 -pass-remarks-missed=inline -disable-output %s 2>&1 | FileCheck %s --check-prefix=MISSED --implicit-check-not="' inlined"
; RUN: opt -passes=inline -pass-remarks-analysis=inline -disable-output %s 2>&1 | FileCheck %s --check-prefix=WHY
; RUN: opt -passes=always-inline -pass-remarks=inline -pass-remarks-missed=inline -disable-output %s 2>&1 | FileCheck %s --check-prefix=ALWAYS --implicit-check-not=remark
; RUN: opt -passes=inline -inline-threshold=10 -pass-remarks-output=%t.yaml -S %s -o %t.heard.ll
; RUN: FileCheck %s --check-prefix=YAML < %t.yaml
;
; Listening changes nothing.
; RUN: opt -passes=inline -inline-threshold=10 -S %s | diff - %t.heard.ll

; PASSED: remark: <unknown>:0:0: 'tiny' inlined into 'caller' with (cost=-30, threshold=15)
; PASSED: remark: <unknown>:0:0: 'forced' inlined into 'caller' with (cost=always): always inline attribute

; The cost is that of the whole body, although the threshold is passed at the second call.
; MISSED: work will not be inlined into large because its definition is unavailable
; MISSED: 'large' not inlined into 'caller' because too costly to inline (cost=90, threshold=15)
; MISSED: 'refused' not inlined into 'caller' because it should never be inlined (cost=never): noinline function attribute
; MISSED: 'tiny' not inlined {{.*}}: noinline call site attribute
; MISSED: 'replaceable' not inlined {{.*}}: interposable
; MISSED: 'needs_avx' not inlined {{.*}}: conflicting attributes
; MISSED: 'grows_stack' not inlined {{.*}}: dynamic alloca
; MISSED: 'variadic' not inlined {{.*}}: the callee needs a frame of its own
; MISSED: 'endless' not inlined into 'caller' {{.*}}: recursive

; WHY: 'tiny' in 'caller' has threshold 225 (the general threshold), a bonus of 112 for code without branches, and a credit of 0 for a last call
; WHY: 'large' in 'caller' has threshold 45 (the callee is cold), a bonus of 22

; ALWAYS: remark: <unknown>:0:0: 'endless' not inlined into 'endless' {{.*}}: recursive
; ALWAYS: remark: <unknown>:0:0: 'forced' inlined into 'caller'
; ALWAYS: remark: <unknown>:0:0: 'endless' not inlined into 'caller' {{.*}}: recursive

; YAML:      Name: TooCostly
; YAML-NEXT: Function: caller
; YAML:      - Callee: large
; YAML:      - Cost: '90'

declare void @work()

define void @tiny() {
  ret void
}

define void @forced() alwaysinline {
  ret void
}

define void @large() cold {
  call void @work()
  call void @work()
  call void @work()
  call void @work()
  ret void
}

define void @refused() noinline {
  ret void
}

define weak void @replaceable() {
  ret void
}

define void @needs_avx() "target-features"="+avx" {
  ret void
}

define void @grows_stack(i32 %n) {
  %array = alloca i8, i32 %n
  ret void
}

define void @variadic(...) {
  %list = alloca ptr
  call void @llvm.va_start(ptr %list)
  ret void
}

define void @endless() alwaysinline {
  call void @endless()
  ret void
}

define void @caller(i32 %n) {
  call void @tiny()
  call void @forced()
  call void @large()
  call void @refused()
  call void @tiny() noinline
  call void @replaceable()
  call void @needs_avx()
  call void @grows_stack(i32 %n)
  call void (...) @variadic()
  call void @endless()
  ret void
}
