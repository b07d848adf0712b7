; RUN: opt -passes=simplifycfg -verify-each -S %s | FileCheck %s
; A speculated store writes the loaded value back. One poison byte would then spoil its neighbour.

; CHECK-LABEL: @separate_bytes(
; CHECK: br i1 %c
define i8 @separate_bytes(i1 %c, i8 %low, i16 %n) {
  %cell = alloca i16
  %second = getelementptr i8, ptr %cell, i64 1
  store i8 %low, ptr %cell
  store i8 3, ptr %second
  %old = load i16, ptr %cell
  br i1 %c, label %write, label %done
write:
  store i16 %n, ptr %cell
  br label %done
done:
  %high = load i8, ptr %second
  ret i8 %high
}

; CHECK-LABEL: @stored_whole(
; CHECK: select i1 %c, i16 %n, i16 %old
define i8 @stored_whole(i1 %c, i32 %first, i16 %n) {
  %cell = alloca i32
  %second = getelementptr i8, ptr %cell, i64 1
  call void @llvm.memset.p0.i64(ptr align 4 %cell, i8 0, i64 4, i1 false)
  store i32 %first, ptr %cell
  %old = load i16, ptr %cell, align 2
  br i1 %c, label %write, label %done
write:
  store i16 %n, ptr %cell, align 2
  br label %done
done:
  %high = load i8, ptr %second
  ret i8 %high
}

; A load of i1 misses seven bits that a store of i1 overwrites.
; CHECK-LABEL: @padding_in_use(
; CHECK: br i1 %c
define i8 @padding_in_use(i1 %c, i8 %first, i1 %n) {
  %cell = alloca i8
  store i8 %first, ptr %cell
  %old = load i1, ptr %cell
  br i1 %c, label %write, label %done
write:
  store i1 %n, ptr %cell
  br label %done
done:
  %last = load i8, ptr %cell
  ret i8 %last
}

; CHECK-LABEL: @padding_unused(
; CHECK: select i1 %c, i1 %n, i1 %old
define i1 @padding_unused(i1 %c, i1 %first, i1 %n) {
  %cell = alloca i8
  store i1 %first, ptr %cell
  %old = load i1, ptr %cell
  br i1 %c, label %write, label %done
write:
  store i1 %n, ptr %cell
  br label %done
done:
  %last = load i1, ptr %cell
  ret i1 %last
}
