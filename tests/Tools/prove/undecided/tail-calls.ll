; A call that must be a tail call, or must not be one, stays so.
; RUN: not lithe prove --timeout=0 --work=200 %s | FileCheck %s
; CHECK: @src_musttail is undecided: it may depend on how @next is called (musttail, notail
; CHECK: @src_notail is undecided: it may depend on how @next is called
; CHECK: {{^}}0 proved, 0 refuted, 5 undecided

declare void @next()
declare tailcc void @guaranteed()

define void @src_musttail() {
  musttail call void @next()
  ret void
}
define void @tgt_musttail() {
  tail call void @next()
  ret void
}

define void @src_notail() {
  notail call void @next()
  ret void
}
define void @tgt_notail() {
  call void @next()
  ret void
}

define void @src_notail_to_tail() {
  notail call void @next()
  ret void
}
define void @tgt_notail_to_tail() {
  tail call void @next()
  ret void
}

define tailcc void @src_convention() {
  tail call tailcc void @guaranteed()
  ret void
}
define tailcc void @tgt_convention() {
  call tailcc void @guaranteed()
  ret void
}

define void @forward() {
  musttail call void @next()
  ret void
}
define void @src_through_a_body() {
  musttail call void @forward()
  ret void
}
define void @tgt_through_a_body() {
  call void @forward()
  ret void
}
