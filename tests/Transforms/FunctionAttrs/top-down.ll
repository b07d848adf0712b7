; RUN: opt -passes=rpo-function-attrs -S %s | FileCheck %s

; CHECK: define internal void @leaf() [[NORECURSE:#[0-9]+]] {
define internal void @leaf() {
  ret void
}

; CHECK: define internal void @middle() [[NORECURSE]] {
define internal void @middle() {
  call void @leaf()
  call void @leaf()
  call void @also_from_a_cycle()
  ret void
}

; CHECK: define internal void @also_from_a_cycle() {
define internal void @also_from_a_cycle() {
  ret void
}

; CHECK: define internal void @cycle(i1 %again) {
define internal void @cycle(i1 %again) {
  call void @also_from_a_cycle()
  br i1 %again, label %more, label %done
more:
  call void @cycle(i1 false)
  ret void
done:
  ret void
}

; CHECK: define internal void @escapes() {
define internal void @escapes() {
  ret void
}

; CHECK: attributes [[NORECURSE]] = { norecurse }
define ptr @main() norecurse {
  call void @middle()
  call void @cycle(i1 true)
  call void @escapes()
  ret ptr @escapes
}
