; Attributes that carry an argument, in any order and in older spellings.
; RUN: opt -S < %s | FileCheck --match-full-lines %s

declare range(i8 -1, 200) i8 @values(ptr align(8) dereferenceable(16) nonnull, ptr byval({ i8 }), float nofpclass(nan pinf))
declare void @captures(ptr captures(address, ret: address, provenance), ptr initializes((0, 4), (8, 12)) writable)
declare ptr @allocate(i64, i64 allocalign) allockind("alloc,zeroed") allocsize(0) uwtable(sync) vscale_range(1, 16)
declare void @effects() memory(read, argmem: readwrite, inaccessiblemem : none)
declare void @old(ptr nocapture readonly) argmemonly readonly
declare void @merged() #0 cold #1 #9

attributes #0 = { "a"="first" noinline }
attributes #1 = { "a"="second" readnone }

; CHECK: declare range(i8 -1, -56) i8 @values(ptr nonnull align 8 dereferenceable(16), ptr byval({ i8 }), float nofpclass(nan pinf))
; CHECK: declare void @captures(ptr captures(address, ret: address, provenance), ptr writable initializes((0, 4), (8, 12)))
; CHECK: ; Function Attrs: allockind("alloc,zeroed") allocsize(0) uwtable(sync) vscale_range(1,16)
; CHECK-NEXT: declare ptr @allocate(i64, i64 allocalign) #0
; CHECK: ; Function Attrs: memory(read, argmem: readwrite, inaccessiblemem: none)
; CHECK-NEXT: declare void @effects() #1
; CHECK: ; Function Attrs: memory(argmem: read)
; CHECK-NEXT: declare void @old(ptr readonly captures(none)) #2
; CHECK: ; Function Attrs: cold noinline memory(none)
; CHECK-NEXT: declare void @merged() #3
; CHECK: attributes #0 = { allockind("alloc,zeroed") allocsize(0) uwtable(sync) vscale_range(1,16) }
; CHECK-NEXT: attributes #1 = { memory(read, argmem: readwrite, inaccessiblemem: none) }
; CHECK-NEXT: attributes #2 = { memory(argmem: read) }
; CHECK-NEXT: attributes #3 = { cold noinline memory(none) "a"="second" }
