; RUN: opt -passes=function-attrs -S %s | FileCheck %s

@counter = global i8 0

; It writes only through its argument, but passes itself a global.
; CHECK:      memory(write, inaccessiblemem: none
; CHECK-NEXT: @passes_a_global(
define void @passes_a_global(ptr %p, i1 %again) {
  store i8 1, ptr %p
  br i1 %again, label %more, label %done
more:
  call void @passes_a_global(ptr @counter, i1 false)
  br label %done
done:
  ret void
}

; CHECK:      memory(argmem: write)
; CHECK-NEXT: @passes_its_argument(
define void @passes_its_argument(ptr %p, i1 %again) {
  store i8 1, ptr %p
  br i1 %again, label %more, label %done
more:
  call void @passes_its_argument(ptr %p, i1 false)
  br label %done
done:
  ret void
}
