; RUN: opt -passes=globaldce -S < %s | FileCheck %s --implicit-check-not=dead

$group = comdat any

; CHECK: @table = constant ptr @through_data
; CHECK: @in_group = linkonce_odr global
@table = constant ptr @through_data
@in_group = linkonce_odr global i8 0, comdat($group)
@dead_table = internal constant ptr @dead_ping

; CHECK: define internal void @through_data()
define internal void @through_data() {
  call void @group()
  ret void
}

; CHECK: define linkonce_odr void @group()
define linkonce_odr void @group() comdat {
  ret void
}

define internal void @dead_ping() {
  call void @dead_pong()
  ret void
}

define internal void @dead_pong() {
  call void @dead_ping()
  ret void
}
