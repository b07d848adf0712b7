; RUN: opt -passes=inferattrs -verify-each -S %s | FileCheck %s

; fclose frees the stream.
; CHECK: ; Function Attrs: nounwind{{$}}
; CHECK-NEXT: declare noundef i32 @fclose(
declare i32 @fclose(ptr)

; CHECK: ; Function Attrs: nofree nounwind memory(read){{$}}
; CHECK-NEXT: declare noundef i32 @ferror(
declare i32 @ferror(ptr)

; These may move the buffer of open_memstream.
; CHECK: ; Function Attrs: nounwind{{$}}
; CHECK-NEXT: declare noundef i32 @fflush(
declare i32 @fflush(ptr)

; CHECK: ; Function Attrs: nounwind{{$}}
; CHECK-NEXT: declare noundef i32 @fputs(
declare i32 @fputs(ptr, ptr)

; Such a stream may have been assigned to stdout.
; CHECK: ; Function Attrs: nounwind{{$}}
; CHECK-NEXT: declare noundef i32 @printf(
declare i32 @printf(ptr, ...)

; CHECK: ; Function Attrs: nounwind{{$}}
; CHECK-NEXT: declare noundef i32 @puts(
declare i32 @puts(ptr)

; A new-handler frees memory.
; CHECK: declare ptr @_Znwm(i64){{$}}
declare ptr @_Znwm(i64)
