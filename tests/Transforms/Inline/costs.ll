; RUN: opt -passes=inline -pass-remarks=inline -pass-remarks-missed=inline -disable-output %s 2>&1 | FileCheck %s
; An instruction costs 5, and a call 25 more and 5 for each argument. The call that goes is credited.

declare void @work()
declare void @keep(ptr)

define i8 @chooses(i8 %key, i8 %x) {
  switch i8 %key, label %other [ i8 0, label %zero
                                 i8 1, label %one ]
zero:
  br label %join
one:
  br label %join
other:
  br label %join
join:
  %factor = phi i8 [ 0, %zero ], [ 1, %one ], [ %key, %other ]
  %product = mul i8 %x, %factor
  %is_zero = icmp eq i8 %factor, 0
  %r = select i1 %is_zero, i8 7, i8 %product
  ret i8 %r
}

; With a known key everything folds. Otherwise there are two tests and three instructions.
; CHECK: 'chooses' inlined into 'constants' with (cost=-40, threshold=337)
; CHECK: 'chooses' inlined into 'constants' with (cost=-40, threshold=337)
; CHECK: 'chooses' inlined into 'constants' with (cost=-5, threshold=225)
define void @constants(i8 %x) {
  call i8 @chooses(i8 0, i8 %x)
  call i8 @chooses(i8 1, i8 %x)
  call i8 @chooses(i8 %x, i8 %x)
  ret void
}

define void @table(i8 %key) {
  switch i8 %key, label %done [ i8 0, label %done
                                i8 1, label %done
                                i8 2, label %done
                                i8 3, label %done ]
done:
  ret void
}

; CHECK: 'table' inlined into 'many_cases' with (cost=5,
define void @many_cases(i8 %x) {
  call void @table(i8 %x)
  ret void
}

define i8 @fields(ptr %p) {
  %second = getelementptr inbounds i8, ptr %p, i64 1
  %a = load i8, ptr %second
  %b = load i8, ptr %second
  store i8 %b, ptr %p
  ret i8 %a
}

define void @leaks(ptr %p) {
  store i8 0, ptr %p
  call void @keep(ptr %p)
  ret void
}

; Accesses to the caller's alloca are free until it escapes. So is a load that repeats another.
; CHECK: 'fields' inlined into 'memory' with (cost=-35,
; CHECK: 'fields' inlined into 'memory' with (cost=-25,
; CHECK: 'leaks' inlined into 'memory' with (cost=5,
define void @memory(ptr %p) {
  %local = alloca [2 x i8]
  call i8 @fields(ptr %local)
  call i8 @fields(ptr %p)
  call void @leaks(ptr %local)
  ret void
}

define void @unless_empty(ptr %begin, ptr %end) {
  %is_null = icmp eq ptr %begin, null
  %is_empty = icmp uge ptr %begin, %end
  %skip = or i1 %is_null, %is_empty
  br i1 %skip, label %done, label %more
more:
  call void @work()
  br label %done
done:
  ret void
}

; CHECK: 'unless_empty' inlined into 'addresses' with (cost=-40,
; CHECK: 'unless_empty' inlined into 'addresses' with (cost=-10,
; CHECK: 'unless_empty' inlined into 'addresses' with (cost=10,
define void @addresses(ptr %p, ptr %q) {
  %local = alloca [2 x i8]
  %end = getelementptr inbounds i8, ptr %local, i64 2
  call void @unless_empty(ptr %end, ptr %end)
  call void @unless_empty(ptr %local, ptr %end)
  call void @unless_empty(ptr %p, ptr %q)
  ret void
}

define void @applies(ptr %callback) {
  call void %callback()
  ret void
}

define coldcc void @cold_convention() {
  ret void
}

define void @unique() {
  call void @work() noduplicate
  ret void
}

define void @large_frame() {
  %buffer = alloca [2000 x i8]
  call void @keep(ptr %buffer)
  ret void
}

; CHECK: 'applies' inlined into 'special' with (cost=-105,
; CHECK: 'cold_convention' not inlined into 'special' because too costly to inline (cost=1970,
; CHECK: 'unique' not inlined into 'special' {{.*}}: noduplicate
; CHECK: 'large_frame' not inlined into 'special' {{.*}}: recursive and allocates too much stack space
; CHECK: 'leaks' not inlined into 'special' because too costly to inline (cost=5, threshold=0)
define void @special(i1 %c, ptr %p) {
  call void @applies(ptr @work)
  call coldcc void @cold_convention()
  call void @unique()
  call void @large_frame()
  br i1 %c, label %again, label %never
again:
  call void @special(i1 false, ptr %p)
  ret void
never:
  call void @leaks(ptr %p)
  unreachable
}
