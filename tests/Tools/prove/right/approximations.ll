; What is modelled only in part stands in no proof's way where both functions do the same with it.
; RUN: lithe prove --timeout=0 --work=1000 %s | FileCheck %s
; CHECK: {{^}}6 proved, 0 refuted, 0 undecided

declare i8 @pure(i8) memory(none) nounwind willreturn
declare void @take(ptr)

define i8 @src_calls_swapped(i8 noundef %a, i8 noundef %b) {
  %x = call i8 @pure(i8 %a)
  %y = call i8 @pure(i8 %b)
  %r = sub i8 %x, %y
  ret i8 %r
}
define i8 @tgt_calls_swapped(i8 noundef %a, i8 noundef %b) {
  %y = call i8 @pure(i8 %b)
  %x = call i8 @pure(i8 %a)
  %r = sub i8 %x, %y
  ret i8 %r
}

define i8 @src_calls_merged(i8 noundef %a, i8 noundef %b) {
  %x = call i8 @pure(i8 %a)
  %y = call i8 @pure(i8 %a)
  %z = call i8 @pure(i8 %b)
  %d = sub i8 %x, %y
  %e = add i8 %d, %z
  %r = xor i8 %e, %x
  ret i8 %r
}
define i8 @tgt_calls_merged(i8 noundef %a, i8 noundef %b) {
  %x = call i8 @pure(i8 %a)
  %z = call i8 @pure(i8 %b)
  %r = xor i8 %z, %x
  ret i8 %r
}

define void @src_byval_forwarded(ptr align 2 %p) {
  %a = alloca i16, align 2
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr %p, i64 2, i1 false)
  call void @take(ptr byval(i16) align 2 %a)
  ret void
}
define void @tgt_byval_forwarded(ptr align 2 %p) {
  call void @take(ptr byval(i16) align 2 %p)
  ret void
}

define i8 @src_initialized(ptr initializes((0, 1)) %p) {
  store i8 1, ptr %p
  store i8 2, ptr %p
  %v = load i8, ptr %p
  ret i8 %v
}
define i8 @tgt_initialized(ptr initializes((0, 1)) %p) {
  store i8 2, ptr %p
  ret i8 2
}

define i8 @src_read_back(ptr writeonly %p) {
  store i8 1, ptr %p
  %v = load i8, ptr %p
  ret i8 %v
}
define i8 @tgt_read_back(ptr writeonly %p) {
  store i8 1, ptr %p
  ret i8 1
}

define <4 x i1> @src_lanes_kept(<4 x i1> %v) {
  %a = alloca <4 x i1>
  store <4 x i1> %v, ptr %a
  %r = load <4 x i1>, ptr %a
  ret <4 x i1> %r
}
define <4 x i1> @tgt_lanes_kept(<4 x i1> %v) {
  ret <4 x i1> %v
}
