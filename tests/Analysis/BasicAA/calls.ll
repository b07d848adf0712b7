; RUN: opt -passes=aa-eval -print-all-alias-modref-info -disable-output %s 2>&1 | FileCheck %s

target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

declare void @unknown()
declare void @reads(ptr) memory(argmem: read)
declare void @writes(ptr) memory(argmem: write) nosync
declare void @reads_all() memory(read)
declare void @copies(ptr byval(i32)) memory(none)
declare i32 @memcmp(ptr, ptr, i64) memory(argmem: read)
declare ptr @strncpy(ptr, ptr, i64) memory(argmem: readwrite)
declare ptr @memchr(ptr, i32, i64) memory(argmem: read)
declare ptr @strcpy(ptr, ptr) memory(argmem: readwrite)
declare noalias ptr @allocate()

; CHECK-LABEL: Function: library_lengths:
; CHECK: NoModRef: Ptr: i8* %after <-> {{.*}}@memcmp
; CHECK: NoModRef: Ptr: i8* %after <-> {{.*}}@strncpy
; CHECK: Just Ref: Ptr: i8* %after <-> {{.*}}@memchr
; CHECK: Both ModRef: Ptr: i8* %after <-> {{.*}}@strcpy
define void @library_lengths(ptr %p, ptr noalias %q) {
  %after = getelementptr i8, ptr %p, i64 4
  store i8 0, ptr %after
  call i32 @memcmp(ptr %p, ptr %q, i64 4)
  call ptr @strncpy(ptr %p, ptr %q, i64 4)
  call ptr @memchr(ptr %p, i32 0, i64 5)
  call ptr @strcpy(ptr %p, ptr %q)
  ret void
}

; CHECK-LABEL: Function: intrinsic_lengths:
; CHECK: NoModRef: Ptr: i8* %after <-> {{.*}}pattern{{.*}} i64 2,
; CHECK: Just Mod: Ptr: i8* %after <-> {{.*}}pattern{{.*}} i64 3,
; CHECK: NoModRef: Ptr: i8* %after <-> {{.*}}masked.load
define void @intrinsic_lengths(ptr %p, <2 x i1> %mask) {
  %after = getelementptr i8, ptr %p, i64 4
  store i8 0, ptr %after
  call void @llvm.experimental.memset.pattern(ptr %p, i16 1, i64 2, i1 false)
  call void @llvm.experimental.memset.pattern(ptr %p, i16 1, i64 3, i1 false)
  call <2 x i16> @llvm.masked.load.v2i16.p0(ptr %p, <2 x i1> %mask, <2 x i16> poison)
  ret void
}

; CHECK-LABEL: Function: frames:
; CHECK: Just Ref: Ptr: i32* %a <-> call void @copies
; CHECK: NoModRef: Ptr: i32* %a <-> tail call void @unknown()
; CHECK: Both ModRef: Ptr: i32* %a <-> call void @unknown()
define void @frames(ptr %slot) {
  %a = alloca i32
  store i32 0, ptr %a
  store ptr %a, ptr %slot
  call void @copies(ptr byval(i32) %a)
  tail call void @unknown() nosync
  call void @unknown()
  ret void
}

; CHECK-LABEL: Function: bundles:
; CHECK: Just Ref: Ptr: i32* %a <-> {{.*}}"deopt"
; CHECK: Both ModRef: Ptr: i32* %a <-> {{.*}}"other"
define void @bundles() {
  %a = alloca i32
  store i32 0, ptr %a
  call void @unknown() [ "deopt"(ptr %a) ]
  call void @unknown() [ "other"(ptr %a) ]
  ret void
}

; Each is what the first call may do to the memory of the second.
; CHECK-LABEL: Function: two_calls:
; CHECK: NoModRef: call void @reads(ptr %p) <-> call void @writes(ptr %q)
; CHECK: Just Ref: call void @reads(ptr %p) <-> call void @writes(ptr %p)
; CHECK: NoModRef: call void @reads(ptr %p) <-> call void @reads_all()
; CHECK: Just Mod: call void @writes(ptr %p) <-> call void @reads_all()
define void @two_calls(ptr noalias %p, ptr noalias %q) {
  call void @reads(ptr %p)
  call void @writes(ptr %q)
  call void @writes(ptr %p)
  call void @reads_all()
  ret void
}

; CHECK-LABEL: Function: captured_for_reading:
; CHECK: Just Ref: Ptr: i32* %a <-> call void @unknown()
define void @captured_for_reading(ptr %slot) {
  %a = alloca i32
  store i32 0, ptr %a
  store ptr %a, ptr %slot, !captures !{!"address", !"read_provenance"}
  call void @unknown()
  ret void
}

; CHECK-LABEL: Function: only_compared:
; CHECK: NoModRef: Ptr: i32* %a <-> call void @unknown()
define i1 @only_compared(ptr %slot) {
  %a = alloca i32
  store i32 0, ptr %a
  store ptr %a, ptr %slot, !captures !{!"address_is_null"}
  %null = icmp eq ptr %a, null
  %field = getelementptr i8, ptr %a, i64 1
  %too = icmp eq ptr %field, null
  call void @unknown()
  ret i1 %null
}

; CHECK-LABEL: Function: volatile_access_captures:
; CHECK: Both ModRef: Ptr: i32* %a <-> call void @unknown()
define void @volatile_access_captures() {
  %a = alloca i32
  store i32 0, ptr %a
  call void @llvm.memset.p0.i64(ptr %a, i8 0, i64 4, i1 true)
  call void @unknown()
  ret void
}

; CHECK-LABEL: Function: failed_allocation:
; CHECK: NoModRef: Ptr: i32* %a <-> call void @unknown()
define i1 @failed_allocation() {
  %a = call ptr @allocate()
  store i32 0, ptr %a
  %failed = icmp eq ptr %a, null
  %same = call ptr @llvm.launder.invariant.group.p0(ptr %a)
  call void @unknown()
  ret i1 %failed
}
