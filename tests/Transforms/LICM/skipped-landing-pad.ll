; RUN: opt -passes='loop-mssa(licm),dse' -verify-each -S %s | FileCheck %s
; An exception that no clause matches leaves the function without entering the landing pad, unless that is a cleanup.

@int = external constant ptr
declare i1 @step() willreturn
declare i32 @__gxx_personality_v0(...)

; CHECK-LABEL: @catches_int(
; CHECK: %count.promoted = load
; CHECK: {{^}}loop:
; CHECK: store i32 %n, ptr %count
; CHECK-NEXT: invoke
define void @catches_int(ptr noalias %count) personality ptr @__gxx_personality_v0 {
entry:
  br label %loop
loop:
  %old = load i32, ptr %count
  %n = add i32 %old, 1
  store i32 %n, ptr %count
  %more = invoke i1 @step() to label %latch unwind label %pad
latch:
  br i1 %more, label %loop, label %done
pad:
  landingpad { ptr, i32 } catch ptr @int
  ret void
done:
  ret void
}

; CHECK-LABEL: @cleans_up(
; CHECK: {{^}}loop:
; CHECK-NOT: store
; CHECK: landingpad
; CHECK: store i32
define void @cleans_up(ptr noalias %count) personality ptr @__gxx_personality_v0 {
entry:
  br label %loop
loop:
  %old = load i32, ptr %count
  %n = add i32 %old, 1
  store i32 %n, ptr %count
  %more = invoke i1 @step() to label %latch unwind label %pad
latch:
  br i1 %more, label %loop, label %done
pad:
  landingpad { ptr, i32 } cleanup catch ptr @int
  ret void
done:
  ret void
}

; CHECK-LABEL: @overwritten_if_caught(
; CHECK-NEXT: store i32 1
define void @overwritten_if_caught(ptr noalias %p) personality ptr @__gxx_personality_v0 {
  store i32 1, ptr %p
  invoke i1 @step() to label %done unwind label %pad
pad:
  landingpad { ptr, i32 } catch ptr @int
  br label %done
done:
  store i32 2, ptr %p
  ret void
}

; CHECK-LABEL: @catches_all(
; CHECK-NEXT: invoke
define void @catches_all(ptr noalias %p) personality ptr @__gxx_personality_v0 {
  store i32 1, ptr %p
  invoke i1 @step() to label %done unwind label %pad
pad:
  landingpad { ptr, i32 } catch ptr null
  br label %done
done:
  store i32 2, ptr %p
  ret void
}
