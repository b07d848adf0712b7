; A struct is defined wherever it is mentioned, so that the output can be read again.
; RUN: opt -S < %s | opt -S | FileCheck %s

; CHECK:      %in_named = type { i8 }
; CHECK-NEXT: %on_global = type { i16 }
; CHECK-NOT:  %unused
%unused = type { i1 }
%on_global = type { i16 }
%in_named = type { i8 }

@g = global i8 0, !pointee !{%on_global poison}

!types = !{!0}
!0 = !{%in_named poison}
