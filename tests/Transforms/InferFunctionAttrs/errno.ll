; RUN: opt -passes='inferattrs,function(gvn)' -verify-each -S %s | FileCheck %s
; POSIX has a program clear errno, call strcoll, and read errno to learn of an error. strcasecmp has no errors.

declare i32 @strcoll(ptr, ptr)
declare i32 @strcasecmp(ptr, ptr)

; CHECK-LABEL: @may_fail(
; CHECK: ret i32 %error
define i32 @may_fail(ptr %errno, ptr %a, ptr %b) {
  store i32 0, ptr %errno
  %order = call i32 @strcoll(ptr %a, ptr %b)
  %error = load i32, ptr %errno
  ret i32 %error
}

; CHECK-LABEL: @cannot_fail(
; CHECK: ret i32 0
define i32 @cannot_fail(ptr %errno, ptr %a, ptr %b) {
  store i32 0, ptr %errno
  %order = call i32 @strcasecmp(ptr %a, ptr %b)
  %error = load i32, ptr %errno
  ret i32 %error
}
