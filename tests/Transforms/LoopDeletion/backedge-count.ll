; RUN: opt -passes=loop-deletion -verify-each -S %s | FileCheck %s --check-prefixes=CHECK,COUNTED
; RUN: opt -passes='loop-deletion<no-count-backedges>' -verify-each -S %s | FileCheck %s --check-prefixes=CHECK,FOLLOWED

declare void @work()

; Following the first iteration shows that it is the last.
; CHECK-LABEL: @constant_bound(
; CHECK:       %more = icmp ult i8 %next, 1
; CHECK-NEXT:  br label %done
define void @constant_bound() {
entry:
  br label %head
head:
  %i = phi i8 [ 0, %entry ], [ %next, %head ]
  call void @work()
  %next = add i8 %i, 1
  %more = icmp ult i8 %next, 1
  br i1 %more, label %head, label %done
done:
  ret void
}

; Only scalar evolution sees that 2n + 2 is 2(n + 1).
; CHECK-LABEL:   @equal_in_closed_form(
; CHECK:         %more = icmp ne i8 %next, %end
; COUNTED-NEXT:  br label %done
; FOLLOWED-NEXT: br i1 %more, label %head, label %done
define void @equal_in_closed_form(i8 noundef %n) {
entry:
  %start = mul i8 %n, 2
  %above = add i8 %n, 1
  %end = mul i8 %above, 2
  br label %head
head:
  %i = phi i8 [ %start, %entry ], [ %next, %head ]
  call void @work()
  %next = add i8 %i, 2
  %more = icmp ne i8 %next, %end
  br i1 %more, label %head, label %done
done:
  ret void
}
