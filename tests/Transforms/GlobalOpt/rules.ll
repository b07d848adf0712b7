; RUN: opt -passes=globalopt -S %s | FileCheck %s

declare void @other_threads_may_run()
declare void @use(ptr)

; CHECK-NOT: @scratch =
; CHECK-NOT: @unread =
; CHECK-NOT: @link
; CHECK-DAG: @shared_scratch = internal unnamed_addr global i32 0
; CHECK-DAG: @read_first = internal unnamed_addr global i32 0
; CHECK-DAG: @keeps_a_pointer = internal unnamed_addr global ptr null
; CHECK-DAG: @compared = internal constant [2 x i8]
; CHECK-DAG: @atomic = internal unnamed_addr global i32 3
; CHECK-DAG: @volatile = internal global i32 3
; CHECK-DAG: @mode = internal unnamed_addr global i1 false
; CHECK-DAG: @overlapping = internal unnamed_addr global { i16, i16 }
@scratch = internal global i32 0
@unread = internal global [4 x i8] zeroinitializer
@link1 = internal global i8 0
@link2 = internal global i8 0
@link3 = internal global i8 0
@set_once = internal global i32 undef
@shared_scratch = internal global i32 0
@read_first = internal global i32 0
@keeps_a_pointer = internal global ptr null
@compared = internal global [2 x i8] zeroinitializer
@atomic = internal global i32 3
@volatile = internal global i32 3
@handler = internal global ptr null
@mode = internal global i32 5
@overlapping = internal global { i16, i16 } zeroinitializer

; CHECK-LABEL: @becomes_local(
; CHECK-NEXT:    %scratch = alloca i32
define i32 @becomes_local(i32 %x) norecurse {
  store i32 %x, ptr @scratch
  br label %next
next:
  %v = load i32, ptr @scratch
  ret i32 %v
}

define i32 @another_thread_may_write(i32 %x) norecurse {
  store i32 %x, ptr @shared_scratch
  call void @other_threads_may_run()
  %v = load i32, ptr @shared_scratch
  ret i32 %v
}

define i32 @remembers_last_call(i32 %x) norecurse {
  %v = load i32, ptr @read_first
  store i32 %x, ptr @read_first
  ret i32 %v
}

; A leak checker would miss the pointer.
; CHECK-LABEL: @only_writes(
; CHECK-NEXT:    store ptr %p, ptr @keeps_a_pointer
; CHECK-NEXT:    ret void
define void @only_writes(i64 %i, ptr %p) {
  %place = getelementptr inbounds i8, ptr @unread, i64 %i
  store i8 1, ptr %place
  call void @llvm.memset(ptr @unread, i8 0, i64 4, i1 false)
  store ptr %p, ptr @keeps_a_pointer
  ret void
}

; CHECK-LABEL: @copies_along(
; CHECK-NEXT:    ret i8 0
define i8 @copies_along() {
  %third = load i8, ptr @link3
  store i8 %third, ptr @link2
  %second = load i8, ptr @link2
  store i8 %second, ptr @link1
  %first = load i8, ptr @link1
  ret i8 %first
}

; CHECK-LABEL: @any_element(
; CHECK:         select i1 %same, i8 7, i8 0
define i8 @any_element(i64 %i, ptr %p) {
  %same = icmp eq ptr %p, @compared
  %place = getelementptr inbounds i8, ptr @compared, i64 %i
  %v = load i8, ptr %place
  %r = select i1 %same, i8 7, i8 %v
  ret i8 %r
}

define i32 @special_loads() {
  %a = load atomic i32, ptr @atomic seq_cst, align 4
  %b = load volatile i32, ptr @volatile
  %r = add i32 %a, %b
  ret i32 %r
}

define void @set_up() {
  store i32 4, ptr @set_once
  store ptr @use, ptr @handler
  store i32 9, ptr @mode
  store i32 65537, ptr @overlapping
  ret void
}

; A call of null would be undefined. The argument may be null.
; CHECK-LABEL: @after_set_up(
; CHECK-NEXT:    %callee = load ptr, ptr @handler
; CHECK-NEXT:    call void @use(ptr %callee)
; CHECK-NEXT:    %mode.b = load i1, ptr @mode
; CHECK-NEXT:    %mode = select i1 %mode.b, i32 9, i32 5
; CHECK-NEXT:    %r = add i32 4, %mode
define i32 @after_set_up() {
  %callee = load ptr, ptr @handler
  call void %callee(ptr %callee)
  %once = load i32, ptr @set_once
  %mode = load i32, ptr @mode
  %r = add i32 %once, %mode
  ret i32 %r
}

define i16 @reads_half() {
  %v = load i16, ptr getelementptr inbounds (i8, ptr @overlapping, i64 2)
  ret i16 %v
}
