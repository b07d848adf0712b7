; RUN: opt -passes=function-attrs -S %s | FileCheck %s --match-full-lines

declare void @may_throw() nofree nosync willreturn memory(none)
declare void @stop() noreturn
declare void @complain() cold
declare i32 @personality(...)

; CHECK:      ; Function Attrs: mustprogress nofree nosync nounwind willreturn memory(none)
; CHECK-NEXT: define void @catches_all() {{.*}}
define void @catches_all() personality ptr @personality {
  invoke void @may_throw() to label %done unwind label %failed
failed:
  %pad = landingpad { ptr, i32 } catch ptr null
  br label %done
done:
  ret void
}

; The search for a handler goes on past a cleanup.
; CHECK:      ; Function Attrs: mustprogress nofree nosync willreturn memory(none)
; CHECK-NEXT: define void @only_cleans_up() {{.*}}
define void @only_cleans_up() personality ptr @personality {
  invoke void @may_throw() to label %done unwind label %failed
failed:
  %pad = landingpad { ptr, i32 } cleanup
  br label %done
done:
  ret void
}

; CHECK:      ; Function Attrs: noreturn
; CHECK-NEXT: define void @always_stops() {{.*}}
define void @always_stops() {
  call void @stop()
  ret void
}

; CHECK:      ; Function Attrs: cold
; CHECK-NEXT: define void @always_complains() {{.*}}
define void @always_complains() {
  call void @complain()
  ret void
}

; CHECK:      define void @may_complain(i1 %c) {
define void @may_complain(i1 %c) {
  br i1 %c, label %bad, label %done
bad:
  call void @complain()
  br label %done
done:
  ret void
}

; CHECK:      ; Function Attrs: nofree norecurse nosync nounwind memory(none)
; CHECK-NEXT: define void @may_spin(i1 %c) {{.*}}
define void @may_spin(i1 %c) {
  br label %loop
loop:
  br i1 %c, label %loop, label %done
done:
  ret void
}

; CHECK:      ; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none)
; CHECK-NEXT: define void @must_not_spin(i1 %c) {{.*}}
define void @must_not_spin(i1 %c) mustprogress {
  br label %loop
loop:
  br i1 %c, label %loop, label %done
done:
  ret void
}

; CHECK:      ; Function Attrs: mustprogress nofree norecurse nounwind willreturn
; CHECK-NEXT: define void @fences() {{.*}}
define void @fences() {
  fence seq_cst
  ret void
}

; CHECK:      ; Function Attrs: mustprogress nofree norecurse nounwind willreturn memory(argmem: readwrite, inaccessiblemem: readwrite)
; CHECK-NEXT: define i8 @reads_a_device(ptr %p) {{.*}}
define i8 @reads_a_device(ptr %p) {
  %v = load volatile i8, ptr %p
  ret i8 %v
}

@limit = constant i8 3

; CHECK:      ; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none)
; CHECK-NEXT: define i8 @locals_and_constants() {{.*}}
define i8 @locals_and_constants() {
  %slot = alloca i8
  %v = load i8, ptr @limit
  store i8 %v, ptr %slot
  ret i8 %v
}
