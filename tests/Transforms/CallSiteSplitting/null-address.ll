; RUN: opt -passes=callsite-splitting -data-layout=p:64:64:64:64 -S %s | FileCheck %s --check-prefix=WHOLE
; RUN: opt -passes=callsite-splitting -data-layout=p:64:64:64:32 -S %s | FileCheck %s --check-prefix=PART

; Where an icmp sees only a part of the pointer, one that equals null need not be null.
; WHOLE: call void @use(ptr null)
; PART-DAG: call void @use(ptr %p)
; PART-DAG: call void @use(ptr nonnull %p)
define void @f(ptr %p, i1 %c) {
entry:
  %is.null = icmp eq ptr %p, null
  br i1 %is.null, label %call, label %other
other:
  br i1 %c, label %call, label %done
call:
  call void @use(ptr %p)
  br label %done
done:
  ret void
}

define void @use(ptr %p) {
  ret void
}
