; A load may run early if its address can surely be read.
; RUN: opt -passes=simplifycfg -S %s | FileCheck %s

@seen = global ptr null

; Both arms can be read.
; CHECK-LABEL: @select(
; CHECK-NOT: br i1
; CHECK: ret i16
define i16 @select(i1 %wanted, i1 noundef %which, ptr align 2 dereferenceable(2) %a, ptr align 2 dereferenceable(2) %b) {
entry:
  %from = select i1 %which, ptr %a, ptr %b
  br i1 %wanted, label %read, label %done
read:
  %value = load i16, ptr %from, align 2
  br label %done
done:
  %result = phi i16 [ 0, %entry ], [ %value, %read ]
  store ptr %from, ptr @seen
  ret i16 %result
}

; If %which is poison, so is the address.
; CHECK-LABEL: @poison_select(
; CHECK: br i1 %wanted
define i16 @poison_select(i1 %wanted, i1 %which, ptr align 2 dereferenceable(2) %a, ptr align 2 dereferenceable(2) %b) {
entry:
  %from = select i1 %which, ptr %a, ptr %b
  br i1 %wanted, label %read, label %done
read:
  %value = load i16, ptr %from, align 2
  br label %done
done:
  %result = phi i16 [ 0, %entry ], [ %value, %read ]
  store ptr %from, ptr @seen
  ret i16 %result
}

; The last two of four bytes.
; CHECK-LABEL: @inside(
; CHECK-NOT: br i1
; CHECK: ret i16
define i16 @inside(i1 %wanted, ptr align 2 dereferenceable(4) %a) {
entry:
  %from = getelementptr i8, ptr %a, i64 2
  br i1 %wanted, label %read, label %done
read:
  %value = load i16, ptr %from, align 2
  br label %done
done:
  %result = phi i16 [ 0, %entry ], [ %value, %read ]
  store ptr %from, ptr @seen
  ret i16 %result
}

; One byte is missing.
; CHECK-LABEL: @beyond(
; CHECK: br i1 %wanted
define i16 @beyond(i1 %wanted, ptr align 2 dereferenceable(3) %a) {
entry:
  %from = getelementptr i8, ptr %a, i64 2
  br i1 %wanted, label %read, label %done
read:
  %value = load i16, ptr %from, align 2
  br label %done
done:
  %result = phi i16 [ 0, %entry ], [ %value, %read ]
  store ptr %from, ptr @seen
  ret i16 %result
}

; The offset is odd.
; CHECK-LABEL: @misaligned(
; CHECK: br i1 %wanted
define i16 @misaligned(i1 %wanted, ptr align 2 dereferenceable(4) %a) {
entry:
  %from = getelementptr i8, ptr %a, i64 1
  br i1 %wanted, label %read, label %done
read:
  %value = load i16, ptr %from, align 2
  br label %done
done:
  %result = phi i16 [ 0, %entry ], [ %value, %read ]
  store ptr %from, ptr @seen
  ret i16 %result
}

; It may be null.
; CHECK-LABEL: @or_null(
; CHECK: br i1 %wanted
define i16 @or_null(i1 %wanted, ptr align 2 dereferenceable_or_null(2) %from) {
entry:
  br i1 %wanted, label %read, label %done
read:
  %value = load i16, ptr %from, align 2
  br label %done
done:
  %result = phi i16 [ 0, %entry ], [ %value, %read ]
  store ptr %from, ptr @seen
  ret i16 %result
}

; An assumption will do.
; CHECK-LABEL: @assumed(
; CHECK-NOT: br i1
; CHECK: ret i16
define i16 @assumed(i1 %wanted, ptr %from) {
entry:
  call void @llvm.assume(i1 true) [ "dereferenceable"(ptr %from, i64 2), "align"(ptr %from, i64 2) ]
  br i1 %wanted, label %read, label %done
read:
  %value = load i16, ptr %from, align 2
  br label %done
done:
  %result = phi i16 [ 0, %entry ], [ %value, %read ]
  store ptr %from, ptr @seen
  ret i16 %result
}

; The memory may have been freed since the assumption.
; CHECK-LABEL: @freed(
; CHECK: br i1 %wanted
define i16 @freed(i1 %wanted, ptr %from) {
entry:
  call void @llvm.assume(i1 true) [ "dereferenceable"(ptr %from, i64 2), "align"(ptr %from, i64 2) ]
  call void @anything()
  br i1 %wanted, label %read, label %done
read:
  %value = load i16, ptr %from, align 2
  br label %done
done:
  %result = phi i16 [ 0, %entry ], [ %value, %read ]
  store ptr %from, ptr @seen
  ret i16 %result
}

; A sanitizer would report the load.
; CHECK-LABEL: @sanitized(
; CHECK: br i1 %wanted
define i16 @sanitized(i1 %wanted, ptr align 2 dereferenceable(2) %from) sanitize_address {
entry:
  br i1 %wanted, label %read, label %done
read:
  %value = load i16, ptr %from, align 2
  br label %done
done:
  %result = phi i16 [ 0, %entry ], [ %value, %read ]
  store ptr %from, ptr @seen
  ret i16 %result
}

declare void @anything()
