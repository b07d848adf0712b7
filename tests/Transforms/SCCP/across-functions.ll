; A parameter is a phi of the arguments of all calls, and a variable one of all that is stored in it.
; RUN: opt -passes=ipsccp -S %s | FileCheck %s

; CHECK-NOT: @mode =
; CHECK: @count = internal global
@mode = internal global i8 3
@count = internal global i8 0
@bytes = global [4 x i8] zeroinitializer

; CHECK-LABEL: define internal range(i8 2, 7) i8 @ranged(i8 range(i8 1, 6) %x, ptr nonnull %p, i8 %maybe)
define internal i8 @ranged(i8 %x, ptr %p, i8 %maybe) {
  store i8 %maybe, ptr %p
  %r = add i8 %x, 1
  ret i8 %r
}

; Its result is known to every caller, and so need not be returned or be noundef.
; CHECK-LABEL: define internal { i8, i8 } @pair()
; CHECK-NEXT: ret { i8, i8 } poison
define internal noundef { i8, i8 } @pair() {
  %first = insertvalue { i8, i8 } poison, i8 1, 0
  %both = insertvalue { i8, i8 } %first, i8 2, 1
  ret { i8, i8 } %both
}

; What was argument memory is now a global.
; CHECK: Function Attrs: memory(read, inaccessiblemem: none{{.*}})
; CHECK-LABEL: @through_pointer(
; CHECK-NEXT: load i8, ptr @bytes
define internal i8 @through_pointer(ptr %p) memory(argmem: read) {
  %r = load i8, ptr %p
  ret i8 %r
}

; The copy has an address and an alignment of its own.
; CHECK-LABEL: @of_copy(
; CHECK-NEXT: load i32, ptr %copy
define internal i32 @of_copy(ptr byval(i32) align 4 %copy) memory(argmem: read) {
  %r = load i32, ptr %copy, align 4
  ret i32 %r
}

; CHECK-LABEL: @never_called(
; CHECK-NEXT: unreachable
define internal i8 @never_called(i8 %x) {
  ret i8 %x
}

; CHECK-LABEL: @caller(
; CHECK: call void (...) @use(i8 %a, i8 %b, i8 %c, i8 2, i8 %loaded, i32 %copied, i8 3, i8 %counted)
define void @caller(ptr nonnull %p) {
  %a = call i8 @ranged(i8 1, ptr %p, i8 1)
  %b = call i8 @ranged(i8 5, ptr %p, i8 2)
  %c = call i8 @ranged(i8 3, ptr %p, i8 undef)
  %pair = call noundef { i8, i8 } @pair()
  %second = extractvalue { i8, i8 } %pair, 1
  %loaded = call i8 @through_pointer(ptr @bytes) memory(argmem: read)
  %copied = call i32 @of_copy(ptr byval(i32) align 4 @bytes)
  store i8 3, ptr @mode
  %mode = load i8, ptr @mode
  %counted = load i8, ptr @count
  %more = add i8 %counted, 1
  store i8 %more, ptr @count
  call void (...) @use(i8 %a, i8 %b, i8 %c, i8 %second, i8 %loaded, i32 %copied, i8 %mode, i8 %counted)
  ret void
}

; CHECK-LABEL: @computed_jump(
; CHECK-NEXT: br label %second
define i8 @computed_jump() {
  %target = select i1 false, ptr blockaddress(@computed_jump, %first), ptr blockaddress(@computed_jump, %second)
  indirectbr ptr %target, [label %first, label %second]
first:
  ret i8 1
second:
  ret i8 2
}

; CHECK-LABEL: @one_case(
; CHECK: {{^}}three:
; CHECK-NEXT: ret i8 4
; CHECK: {{^}}several:
; CHECK-NEXT: add nuw nsw i8 %low, 2
define i8 @one_case(i8 %x) {
  %low = and i8 %x, 7
  switch i8 %low, label %several [ i8 3, label %three
                                   i8 4, label %several ]
three:
  %four = add i8 %low, 1
  ret i8 %four
several:
  %other = add i8 %low, 2
  ret i8 %other
}

declare void @use(...)
