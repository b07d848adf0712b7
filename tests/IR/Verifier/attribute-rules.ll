; One broken rule of attributes in each declaration.
; RUN: not opt -disable-output %s 2>&1 | FileCheck %s --implicit-check-not=error:

; CHECK: error: immarg applies only to intrinsics
declare void @immarg(i32 immarg)

; CHECK: error: elementtype applies only to intrinsics
declare void @elementtype(ptr elementtype(i8))

; CHECK: error: a returned parameter must have the type
declare i8 @returned(i32 returned)

; CHECK: error: sret must be on the first or second
declare void @late_sret(i8, i8, ptr sret(i8))

; CHECK: error: inalloca must be on the last
declare void @early_inalloca(ptr inalloca(i8), i8)

; CHECK: error: the attributes byval and inreg exclude
declare void @two_places(ptr byval(i8) inreg)

; CHECK: error: the attribute range(i8 0, 2) does not apply to type i32
declare void @range(i32 range(i8 0, 2))

; CHECK: error: the attribute nofpclass(nan) does not apply
declare void @class(i32 nofpclass(nan))

; CHECK: error: the attribute align 4 does not apply
declare void @align(i32 align 4)

; CHECK: error: byval needs a sized type of under 4 GiB
declare void @huge(ptr byval([4294967296 x i8]))

; CHECK: error: byval cannot hold this target type
declare void @target(ptr byval({ target("spirv.Padding", 4) }))

; CHECK: error: the bounds of vscale_range must be powers of two
declare void @vscale() vscale_range(3, 4)

; CHECK: error: allockind needs exactly one
declare void @two_kinds() allockind("alloc,free")

; CHECK: error: allockind free takes no modifier
declare void @free_zeroed() allockind("free,zeroed")

; CHECK: error: the attributes noinline and alwaysinline exclude
declare void @inline() noinline alwaysinline

; CHECK: error: the attributes "aarch64_in_za" and "aarch64_out_za" exclude
declare void @za() "aarch64_in_za" "aarch64_out_za"

; CHECK: error: the attribute "no-jump-tables" cannot have the value "yes"
declare void @boolean() "no-jump-tables"="yes"

; CHECK: error: the attribute "warn-stack-size" cannot
declare void @number() "warn-stack-size"="-1"

; CHECK: error: the attribute "denormal-fp-math" cannot
declare void @denormal() "denormal-fp-math"="ieee,none"

; CHECK: error: the attribute "target-features" cannot
declare void @features() "target-features"="+sse,avx"

; CHECK: error: the attribute "sign-return-address" cannot
declare void @signing() "sign-return-address"="some"

; CHECK: error: the attribute "branch-target-enforcement" cannot
declare void @branches() "branch-target-enforcement"="on"

; CHECK: error: the attribute "modular-format" cannot
declare void @format(ptr, ...) "modular-format"="printf,1"

; CHECK: error: the attribute "alloc-variant-zeroed" cannot
declare ptr @no_variant() "alloc-variant-zeroed"=""

; CHECK: error: jumptable needs unnamed_addr
declare void @table() jumptable

; CHECK: error: the first parameter of an interrupt handler must be byval
declare x86_intrcc void @interrupt(ptr)

; CHECK: error: this calling convention does not allow sret
declare amdgpu_ps void @shader(ptr sret(i8))

; CHECK: error: this calling convention cannot take arguments on the stack
declare amdgpu_kernel void @kernel(ptr byval(i8))

; CHECK: error: this calling convention cannot be variadic
declare fastcc void @fast(...)

; CHECK: error: a whole-wave function takes an i1 first
declare amdgpu_gfx_whole_wave void @wave(i32)

; CHECK: error: a declaration cannot have a !prof
declare !prof !{!"function_entry_count", i64 1} void @profiled()

; CHECK: error: a function's !prof must be a function_entry_count
define void @count() !prof !{!"branch_weights", i32 1} {
  ret void
}

; CHECK: error: an unknown profile must name the pass
define void @unknown() !prof !{!"unknown", !""} {
  ret void
}

; CHECK: error: !kcfi_type must hold one i32
define void @kcfi() !kcfi_type !{i64 1} {
  ret void
}

; CHECK: error: a naked function cannot use its arguments
define i8 @naked(i8 %x) naked {
  ret i8 %x
}

; CHECK: error: a swifterror value can only be loaded from
define ptr @escapes(ptr swifterror %e) {
  ret ptr %e
}
