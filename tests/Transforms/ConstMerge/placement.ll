; RUN: opt -passes=constmerge -verify-each -S %s | FileCheck %s

; A variable that asks for a place of its own is neither replaced nor a replacement.
; CHECK: @in_section = private
; CHECK-NEXT: @in_partition = private
; CHECK-NEXT: @far = private
; CHECK-NEXT: @plain = private
; CHECK-NEXT: @users = global [5 x ptr] [ptr @in_section, ptr @in_partition, ptr @far, ptr @plain, ptr @plain]
@in_section = private unnamed_addr constant i32 1 #0
@in_partition = private unnamed_addr constant i32 1, partition "part"
@far = private unnamed_addr constant i32 1, code_model "large"
@plain = private unnamed_addr constant i32 1
@twin = private unnamed_addr constant i32 1
@users = global [5 x ptr] [ptr @in_section, ptr @in_partition, ptr @far, ptr @plain, ptr @twin]

attributes #0 = { "rodata-section"=".flash" }
