; RUN: opt -passes=inferattrs -verify-each -S %s | FileCheck %s
; fclose frees the stream.

; CHECK: ; Function Attrs: nounwind{{$}}
; CHECK-NEXT: declare noundef i32 @fclose(
declare i32 @fclose(ptr)

; CHECK: ; Function Attrs: nofree nounwind memory(read){{$}}
; CHECK-NEXT: declare noundef i32 @ferror(
declare i32 @ferror(ptr)
