; RUN: opt -passes=inferattrs -S < %s | FileCheck %s
; A declaration gets attributes only with the library's signature, and not as nobuiltin.

declare i64 @strlen(ptr)
declare ptr @malloc(i64)
declare i32 @strcmp(ptr)
declare i32 @puts(ptr) nobuiltin

; CHECK: declare i64 @strlen(ptr captures(none)) #0{{$}}
; CHECK: declare noalias noundef ptr @malloc(i64 noundef) #1{{$}}
; CHECK: declare i32 @strcmp(ptr){{$}}
; CHECK: declare i32 @puts(ptr) #2{{$}}
; CHECK: attributes #0 = { mustprogress nocallback nofree nounwind willreturn memory(argmem: read) }{{$}}
; CHECK: attributes #1 = { mustprogress nofree nounwind willreturn allockind("alloc,uninitialized") allocsize(0) memory(inaccessiblemem: readwrite, errnomem: write) "alloc-family"="malloc" }{{$}}
; CHECK: attributes #2 = { nobuiltin }{{$}}
