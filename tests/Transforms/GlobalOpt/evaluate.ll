; RUN: opt -passes=globalopt -S %s | FileCheck %s
; The first constructor runs now. The second reads what another module may define, so it stays.

; CHECK: @squares = local_unnamed_addr global { i8, [3 x i32] } { i8 9, [3 x i32] [i32 0, i32 1, i32 4] }
; CHECK: @copy = local_unnamed_addr global i32 0
; CHECK: @llvm.global_ctors = {{.*}} [{ i32, ptr, ptr } { i32 2, ptr @reads_unknown, ptr null }]
@squares = global { i8, [3 x i32] } { i8 5, [3 x i32] zeroinitializer }
@copy = global i32 0
@unknown = weak global i32 7
@llvm.global_ctors = appending global [2 x { i32, ptr, ptr }] [
  { i32, ptr, ptr } { i32 1, ptr @fill, ptr null },
  { i32, ptr, ptr } { i32 2, ptr @reads_unknown, ptr null }
]

define internal i32 @square(i32 %x) {
  %r = mul i32 %x, %x
  ret i32 %r
}

define internal void @fill() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %value = call i32 @square(i32 %i)
  %place = getelementptr inbounds { i8, [3 x i32] }, ptr @squares, i32 0, i32 1, i32 %i
  store i32 %value, ptr %place
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %done
done:
  %old = load i8, ptr @squares
  %last = trunc i32 %value to i8
  %new = add i8 %old, %last
  store i8 %new, ptr @squares
  ret void
}

define internal void @reads_unknown() {
  store i32 1, ptr @copy
  %v = load i32, ptr @unknown
  store i32 %v, ptr @copy
  ret void
}
