; What attributes, metadata and assumptions say about a value.
; RUN: opt -passes=instsimplify -S %s | FileCheck %s

; CHECK-LABEL: @not_null(
; CHECK: call void (...) @use(i1 false, i1 false, i1 false, i1 false, i1 false, i1 false, i1 %g.null)
define void @not_null(ptr byval(i8) %a, ptr %b, ptr %c, ptr %f, ptr %g) {
  call void @llvm.assume(i1 true) [ "nonnull"(ptr %b) ]
  call void @llvm.assume(i1 true) [ "dereferenceable"(ptr %c, i64 1) ]
  %d = load ptr, ptr %c, !nonnull !{}
  %e = call ptr @identity(ptr returned %a)
  call void (...) @use(ptr noundef nonnull %f, ptr nonnull %g)
  %a.null = icmp eq ptr %a, null
  %b.null = icmp eq ptr %b, null
  %c.null = icmp eq ptr %c, null
  %d.null = icmp eq ptr %d, null
  %e.null = icmp eq ptr %e, null
  %f.null = icmp eq ptr %f, null
  ; Without noundef, passing null is only poison.
  %g.null = icmp eq ptr %g, null
  call void (...) @use(i1 %a.null, i1 %b.null, i1 %c.null, i1 %d.null, i1 %e.null, i1 %f.null, i1 %g.null)
  ret void
}

; CHECK-LABEL: @aligned(
; CHECK: call void (...) @use(ptr %a, ptr %b, ptr %c, ptr %d, ptr @large, ptr %e.masked)
@large = internal global [32 x i8] zeroinitializer
define void @aligned(ptr sret(i32) %a, ptr align 4 %b, ptr %c, ptr %e) {
  call void @llvm.assume(i1 true) [ "align"(ptr %c, i64 16, i64 4), "align"(ptr %e, i64 16, i64 2) ]
  %d = load ptr, ptr %b, align 4, !align !{i64 4}
  %a.masked = call ptr @llvm.ptrmask(ptr %a, i64 -4)
  %b.masked = call ptr @llvm.ptrmask(ptr %b, i64 -4)
  %c.masked = call ptr @llvm.ptrmask(ptr %c, i64 -4)
  %d.masked = call ptr @llvm.ptrmask(ptr %d, i64 -4)
  %large.masked = call ptr @llvm.ptrmask(ptr @large, i64 -16)
  %e.masked = call ptr @llvm.ptrmask(ptr %e, i64 -4)
  call void (...) @use(ptr %a.masked, ptr %b.masked, ptr %c.masked, ptr %d.masked, ptr %large.masked, ptr %e.masked)
  ret void
}

; CHECK-LABEL: @ranges(
; CHECK: call void (...) @use(i1 true, i1 false, i1 true, i1 %edge, i1 true)
define void @ranges(ptr %p, i8 range(i8 0, 10) %a, float nofpclass(nan) %f) {
  %b = load i8, ptr %p, !range !{i8 0, i8 2, i8 4, i8 6}
  %c = call i8 @digit()
  %a.digit = icmp ult i8 %a, 10
  %b.shifted = shl i8 %b, 6
  %b.two = icmp slt i8 %b.shifted, 0
  %c.digit = icmp ult i8 %c, 10
  %edge = icmp ult i8 %c, 9
  %number = fcmp ord float %f, 0.0
  call void (...) @use(i1 %a.digit, i1 %b.two, i1 %c.digit, i1 %edge, i1 %number)
  ret void
}

; A freeze goes if poison would make the program undefined.
; CHECK-LABEL: @well_defined(
; CHECK: call void (...) @use(i1 %tested, i8 %passed, i8 %loaded, i8 %assumed, i8 %late.frozen)
define void @well_defined(i1 %tested, i8 %passed, ptr %p, i8 %assumed, i8 %late) {
entry:
  call void (...) @use(i8 noundef %passed)
  call void @llvm.assume(i1 true) [ "noundef"(i8 %assumed) ]
  %loaded = load i8, ptr %p, !noundef !{}
  br i1 %tested, label %then, label %done
then:
  %tested.frozen = freeze i1 %tested
  %passed.frozen = freeze i8 %passed
  %loaded.frozen = freeze i8 %loaded
  %assumed.frozen = freeze i8 %assumed
  %late.frozen = freeze i8 %late
  call void (...) @use(i1 %tested.frozen, i8 %passed.frozen, i8 %loaded.frozen, i8 %assumed.frozen, i8 %late.frozen)
  call void (...) @use(i8 noundef %late)
  br label %done
done:
  ret void
}

; A later assumption counts only if it is sure to be reached, and never for its own condition.
; CHECK-LABEL: @later_assumption(
; CHECK: %before = icmp ult i8 %x, 9
; CHECK: %small = icmp ult i8 %x, 5
; CHECK: ret i1 true
define i1 @later_assumption(i8 %x) {
  %before = icmp ult i8 %x, 9
  call void (...) @use(i1 %before)
  %after = icmp ult i8 %x, 9
  %small = icmp ult i8 %x, 5
  call void @llvm.assume(i1 %small)
  ret i1 %after
}

; An attribute of an argument can make the call poison too.
; CHECK-LABEL: @promise_of_an_argument(
; CHECK: ret i8 %result
define i8 @promise_of_an_argument(i8 %a, i8 %b) {
  %first = icmp sgt i8 %a, %b
  %top = call i8 @llvm.smax.i8(i8 range(i8 0, 50) %a, i8 %b)
  %result = select i1 %first, i8 %a, i8 %top
  ret i8 %result
}

declare void @use(...)
declare ptr @identity(ptr)
declare range(i8 0, 10) i8 @digit()
