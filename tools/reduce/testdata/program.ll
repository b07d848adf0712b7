; Sums a table of signed bytes, with a checksum and some output around it.
@table = internal global [6 x i8] c"\01\FE\03\FC\05\FA"
@checksum = internal global i32 17
@format = private constant [7 x i8] c"%d %u\0A\00"

declare i32 @printf(ptr, ...)

define internal void @absorb(i32 noundef %word) noinline {
  %old = load i32, ptr @checksum
  %scaled = mul i32 %old, 31
  %new = xor i32 %scaled, %word
  store i32 %new, ptr @checksum
  ret void
}

define i32 @total(ptr %bytes, i64 %count) noinline {
entry:
  %sum = alloca i32
  store i32 0, ptr %sum
  br label %test
test:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %more = icmp ult i64 %i, %count
  br i1 %more, label %body, label %done
body:
  %slot = getelementptr inbounds i8, ptr %bytes, i64 %i
  %byte = load i8, ptr %slot, !annotation !0
  %blank = icmp eq i8 %byte, 0
  br i1 %blank, label %latch, label %add
add:
  %wide = sext i8 %byte to i32
  %before = load i32, ptr %sum
  %after = add nsw i32 %before, %wide
  store i32 %after, ptr %sum
  call void @absorb(i32 %after)
  br label %latch
latch:
  %next = add nuw i64 %i, 1
  br label %test
done:
  %result = load i32, ptr %sum
  ret i32 %result
}

define i32 @main() {
  %sum = call i32 @total(ptr @table, i64 6)
  %check = load i32, ptr @checksum
  call i32 (ptr, ...) @printf(ptr @format, i32 %sum, i32 %check)
  ret i32 0
}

!0 = !{!"table"}
