; Equal nodes become one, whatever the order of their definitions. Distinct ones stay apart.
; RUN: opt -S < %s | FileCheck --match-full-lines %s

@g = global i8 0

!equal = !{!0, !1}
!apart = !{!4, !5}
!cycles = !{!6, !7}
!equal = !{!40}

!0 = !{!2, !"text", ptr @g, null}
!1 = !{!3, !"text", ptr @g, null}
!2 = !{!{i32 1}}
!3 = !{!40}
!4 = distinct !{}
!5 = distinct !{}
!6 = !{!6}
!7 = !{!8}
!8 = !{!7}
!40 = !{i32 1}

; CHECK: @g = global i8 0
; CHECK: !equal = !{!0, !0, !2}
; CHECK-NEXT: !apart = !{!3, !4}
; CHECK-NEXT: !cycles = !{!5, !6}
; CHECK: !0 = !{!1, !"text", ptr @g, null}
; CHECK-NEXT: !1 = !{!2}
; CHECK-NEXT: !2 = !{i32 1}
; CHECK-NEXT: !3 = distinct !{}
; CHECK-NEXT: !4 = distinct !{}
; CHECK-NEXT: !5 = distinct !{!5}
; CHECK-NEXT: !6 = !{!7}
; CHECK-NEXT: !7 = !{!6}
