; None of these rewrites is right: each overlooks something that a callee may do.
; RUN: not lithe prove --timeout=0 --work=200 %s | FileCheck %s
; CHECK: {{^}}0 proved, 0 refuted, 6 undecided

declare i64 @address_of(ptr)
declare void @fill(ptr writeonly captures(none)) memory(argmem: write) nounwind willreturn
declare void @free(ptr)
declare void @unknown()
declare noundef i8 @pure() memory(none) nounwind willreturn

define i8 @src_address_from_a_callee() {
  %a = alloca i8
  %n = call i64 @address_of(ptr %a)
  %p = inttoptr i64 %n to ptr
  store i8 1, ptr %a
  %v = load i8, ptr %p
  store i8 0, ptr %a
  ret i8 %v
}
define i8 @tgt_address_from_a_callee() {
  %a = alloca i8
  %n = call i64 @address_of(ptr %a)
  %p = inttoptr i64 %n to ptr
  %v = load i8, ptr %p
  ret i8 %v
}

define i8 @src_address_through_memory() {
  %a = alloca i8
  %slot = alloca i64
  %n = call i64 @address_of(ptr %a)
  store i64 %n, ptr %slot
  %p = load ptr, ptr %slot
  store i8 1, ptr %a
  %v = load i8, ptr %p
  ret i8 %v
}
define i8 @tgt_address_through_memory() {
  %a = alloca i8
  %slot = alloca i64
  %n = call i64 @address_of(ptr %a)
  store i64 %n, ptr %slot
  %p = load ptr, ptr %slot
  %v = load i8, ptr %p
  ret i8 %v
}

define void @src_written_after_its_lifetime() {
  %a = alloca i8
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @fill(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  ret void
}
define void @tgt_written_after_its_lifetime() {
  %a = alloca i8
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @fill(ptr %a)
  ret void
}

define void @src_written_after_free(ptr noundef %p) {
  call void @fill(ptr %p) nofree
  call void @free(ptr %p)
  ret void
}
define void @tgt_written_after_free(ptr noundef %p) {
  call void @free(ptr %p)
  call void @fill(ptr %p) nofree
  ret void
}

; A callee without side effects may return what it has frozen.
define i8 @src_called_twice() {
  %x = call i8 @pure()
  %r = sub i8 %x, %x
  ret i8 %r
}
define i8 @tgt_called_twice() {
  %x = call i8 @pure()
  %y = call i8 @pure()
  %r = sub i8 %x, %y
  ret i8 %r
}

; The callee of a function that does not recurse may call itself.
define void @src_norecurse() norecurse {
  call void @unknown()
  ret void
}
define void @tgt_norecurse() norecurse {
  call void @unknown() norecurse
  ret void
}
