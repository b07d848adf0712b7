; RUN: opt -passes=globalopt -S %s | FileCheck %s --implicit-check-not=@unread --implicit-check-not=@limit

; CHECK-DAG: @escaped = internal global i32 1
; CHECK-DAG: @watched = internal global i32 1
; CHECK-DAG: @started = internal unnamed_addr global i1 false
; CHECK-DAG: @pair.0 = internal unnamed_addr global i32 1
; CHECK-DAG: @pair.1 = internal unnamed_addr global i32 2
; CHECK-DAG: @visible = local_unnamed_addr global i32 5
@limit = internal global i32 10
@unread = internal global i32 0
@escaped = internal global i32 1
@watched = internal global i32 1
@started = internal global i32 0
@pair = internal global { i32, i32 } { i32 1, i32 2 }
@visible = global i32 0
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @set_up, ptr null }]

declare void @use(ptr)

define internal void @set_up() {
  store i32 5, ptr @visible
  ret void
}

; CHECK-LABEL: define internal fastcc i32 @read()
; CHECK: add i32 10,
define internal i32 @read() {
  %a = load i32, ptr @limit
  %b = load i32, ptr @started
  %c = load i32, ptr @pair
  %d = load i32, ptr getelementptr (i8, ptr @pair, i64 4)
  %e = load volatile i32, ptr @watched
  %ab = add i32 %a, %b
  %cd = add i32 %c, %d
  %r = add i32 %ab, %cd
  ret i32 %r
}

; CHECK-LABEL: define i32 @write(
; CHECK: store i1 true, ptr @started
; CHECK: call fastcc i32 @read()
define i32 @write(i32 %x) {
  store i32 %x, ptr @unread
  store i32 1, ptr @started
  store i32 %x, ptr @pair
  store i32 %x, ptr getelementptr (i8, ptr @pair, i64 4)
  call void @use(ptr @escaped)
  %r = call i32 @read()
  ret i32 %r
}
