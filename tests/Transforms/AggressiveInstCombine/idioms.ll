; RUN: opt -passes=aggressive-instcombine -S < %s | FileCheck %s
; Each idiom is recognised only in full.

@same = constant [6 x i8] c"\07\01\07\02\07\03"
@positions = constant [8 x i8] c"\00\01\02\04\07\03\06\05"

; CHECK-LABEL: define i8 @any_bit(i8 %a)
; CHECK-NEXT:    %1 = and i8 %a, 40
; CHECK-NEXT:    %2 = icmp ne i8 %1, 0
; CHECK-NEXT:    %3 = zext i1 %2 to i8
; CHECK-NEXT:    ret i8 %3
define i8 @any_bit(i8 %a) {
  %x = lshr i8 %a, 3
  %y = lshr i8 %a, 5
  %o = or i8 %x, %y
  %r = and i8 %o, 1
  ret i8 %r
}

; CHECK-LABEL: define i8 @bits_of_two_values(i8 %a, i8 %b)
; CHECK-NEXT:    %x = lshr i8 %a, 3
; CHECK-NEXT:    %y = lshr i8 %b, 5
; CHECK-NEXT:    %o = or i8 %x, %y
; CHECK-NEXT:    %r = and i8 %o, 1
; CHECK-NEXT:    ret i8 %r
define i8 @bits_of_two_values(i8 %a, i8 %b) {
  %x = lshr i8 %a, 3
  %y = lshr i8 %b, 5
  %o = or i8 %x, %y
  %r = and i8 %o, 1
  ret i8 %r
}

; CHECK-LABEL: define i8 @guarded_funnel_shift(i8 %a, i8 %b, i8 %n)
; CHECK-NEXT:    entry:
; CHECK-NEXT:    %none = icmp eq i8 %n, 0
; CHECK-NEXT:    br i1 %none, label %done, label %shift
; CHECK-EMPTY:
; CHECK-NEXT:    shift:
; CHECK-NEXT:    br label %done
; CHECK-EMPTY:
; CHECK-NEXT:    done:
; CHECK-NEXT:    %0 = freeze i8 %b
; CHECK-NEXT:    %1 = call i8 @llvm.fshl.i8(i8 %a, i8 %0, i8 %n)
; CHECK-NEXT:    ret i8 %1
define i8 @guarded_funnel_shift(i8 %a, i8 %b, i8 %n) {
entry:
  %none = icmp eq i8 %n, 0
  br i1 %none, label %done, label %shift
shift:
  %rest = sub i8 8, %n
  %high = shl i8 %a, %n
  %low = lshr i8 %b, %rest
  %both = or i8 %high, %low
  br label %done
done:
  %r = phi i8 [ %a, %entry ], [ %both, %shift ]
  ret i8 %r
}

; CHECK-LABEL: define i16 @count_of_bits(i16 %a)
; CHECK-NEXT:    %1 = call i16 @llvm.ctpop.i16(i16 %a)
; CHECK-NEXT:    ret i16 %1
define i16 @count_of_bits(i16 %a) {
  %s1 = lshr i16 %a, 1
  %odd = and i16 %s1, 21845
  %pairs = sub i16 %a, %odd
  %low = and i16 %pairs, 13107
  %s2 = lshr i16 %pairs, 2
  %high = and i16 %s2, 13107
  %nibbles = add i16 %low, %high
  %s4 = lshr i16 %nibbles, 4
  %sum = add i16 %s4, %nibbles
  %bytes = and i16 %sum, 3855
  %all = mul i16 %bytes, 257
  %r = lshr i16 %all, 8
  ret i16 %r
}

; CHECK-LABEL: define i8 @every_second_entry(i64 %i)
; CHECK-NEXT:    ret i8 7
define i8 @every_second_entry(i64 %i) {
  %p = getelementptr inbounds [2 x i8], ptr @same, i64 %i
  %r = load i8, ptr %p
  ret i8 %r
}

; CHECK-LABEL: define i8 @every_entry(i64 %i)
; CHECK-NEXT:    %p = getelementptr inbounds i8, ptr @same, i64 %i
; CHECK-NEXT:    %r = load i8, ptr %p, align 1
; CHECK-NEXT:    ret i8 %r
define i8 @every_entry(i64 %i) {
  %p = getelementptr inbounds i8, ptr @same, i64 %i
  %r = load i8, ptr %p
  ret i8 %r
}

; CHECK-LABEL: define i8 @trailing_zeros(i8 noundef %a)
; CHECK-NEXT:    %1 = call i8 @llvm.cttz.i8(i8 %a, i1 true)
; CHECK-NEXT:    %2 = icmp eq i8 %a, 0
; CHECK-NEXT:    %3 = select i1 %2, i8 0, i8 %1, !prof !0
; CHECK-NEXT:    ret i8 %3
define i8 @trailing_zeros(i8 noundef %a) {
  %negated = sub i8 0, %a
  %lowest = and i8 %negated, %a
  %hash = mul i8 %lowest, 23
  %slot = lshr i8 %hash, 5
  %i = zext i8 %slot to i64
  %p = getelementptr inbounds i8, ptr @positions, i64 %i
  %r = load i8, ptr %p
  ret i8 %r
}

; CHECK: !0 = !{!"branch_weights", i32 1, i32 1048575}
