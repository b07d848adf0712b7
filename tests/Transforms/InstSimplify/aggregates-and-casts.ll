; Vectors, structs and conversions.
; RUN: opt -passes=instsimplify -S %s | FileCheck %s

; field(setfield(setfield(pair,x,0),y,1),0) => x
; CHECK-LABEL: @fields_1(
; CHECK: ret i8 %x{{$}}
define i8 @fields_1({ i8, i8 } %pair, i8 %x, i8 %y) {
  %setfield = insertvalue { i8, i8 } %pair, i8 %x, 0
  %setfield2 = insertvalue { i8, i8 } %setfield, i8 %y, 1
  %field = extractvalue { i8, i8 } %setfield2, 0
  ret i8 %field
}

; field(setfield(pair,y,1),0) stays
; CHECK-LABEL: @fields_2(
; CHECK: ret i8 %field
define i8 @fields_2({ i8, i8 } %pair, i8 %y) {
  %setfield = insertvalue { i8, i8 } %pair, i8 %y, 1
  %field = extractvalue { i8, i8 } %setfield, 0
  ret i8 %field
}

; setfield(pair,poison,0) => pair
; CHECK-LABEL: @fields_3(
; CHECK: ret { i8, i8 } %pair{{$}}
define { i8, i8 } @fields_3({ i8, i8 } %pair) {
  %setfield = insertvalue { i8, i8 } %pair, i8 poison, 0
  ret { i8, i8 } %setfield
}

; setfield(pair,undef,0) stays
; CHECK-LABEL: @fields_4(
; CHECK: ret { i8, i8 } %setfield
define { i8, i8 } @fields_4({ i8, i8 } %pair) {
  %setfield = insertvalue { i8, i8 } %pair, i8 undef, 0
  ret { i8, i8 } %setfield
}

; setfield(pair,field(pair,1),1) => pair
; CHECK-LABEL: @fields_5(
; CHECK: ret { i8, i8 } %pair{{$}}
define { i8, i8 } @fields_5({ i8, i8 } %pair) {
  %field = extractvalue { i8, i8 } %pair, 1
  %setfield = insertvalue { i8, i8 } %pair, i8 %field, 1
  ret { i8, i8 } %setfield
}

; setfield(poison,field(pair,1),1) => pair
; CHECK-LABEL: @fields_6(
; CHECK: ret { i8, i8 } %pair{{$}}
define { i8, i8 } @fields_6({ i8, i8 } %pair) {
  %field = extractvalue { i8, i8 } %pair, 1
  %setfield = insertvalue { i8, i8 } poison, i8 %field, 1
  ret { i8, i8 } %setfield
}

; setfield(pair,field(pair,1),0) stays
; CHECK-LABEL: @fields_7(
; CHECK: ret { i8, i8 } %setfield
define { i8, i8 } @fields_7({ i8, i8 } %pair) {
  %field = extractvalue { i8, i8 } %pair, 1
  %setfield = insertvalue { i8, i8 } %pair, i8 %field, 0
  ret { i8, i8 } %setfield
}

; field(setfield(zeroinitializer,7,1),1) => 7
; CHECK-LABEL: @fields_8(
; CHECK: ret i8 7{{$}}
define i8 @fields_8() {
  %setfield = insertvalue { i8, i8 } zeroinitializer, i8 7, 1
  %field = extractvalue { i8, i8 } %setfield, 1
  ret i8 %field
}

; extract(u,2) => poison
; CHECK-LABEL: @elements_1(
; CHECK: ret i8 poison
define i8 @elements_1(<2 x i8> %u) {
  %extract = extractelement <2 x i8> %u, i32 2
  ret i8 %extract
}

; extract(undef:v2i8,n) => undef
; CHECK-LABEL: @elements_2(
; CHECK: ret i8 undef
define i8 @elements_2(i32 %n) {
  %extract = extractelement <2 x i8> undef, i32 %n
  ret i8 %extract
}

; extract(insert(u,x,n),n) => x
; CHECK-LABEL: @elements_3(
; CHECK: ret i8 %x{{$}}
define i8 @elements_3(<2 x i8> %u, i8 %x, i32 %n) {
  %insert = insertelement <2 x i8> %u, i8 %x, i32 %n
  %extract = extractelement <2 x i8> %insert, i32 %n
  ret i8 %extract
}

; extract(insert(insert(u,x,0),y,1),0) => x
; CHECK-LABEL: @elements_4(
; CHECK: ret i8 %x{{$}}
define i8 @elements_4(<2 x i8> %u, i8 %x, i8 %y) {
  %insert = insertelement <2 x i8> %u, i8 %x, i32 0
  %insert2 = insertelement <2 x i8> %insert, i8 %y, i32 1
  %extract = extractelement <2 x i8> %insert2, i32 0
  ret i8 %extract
}

; extract(shuffle(insert(u,x,0),poison,<0,0>),n) => x
; CHECK-LABEL: @elements_5(
; CHECK: ret i8 %x{{$}}
define i8 @elements_5(<2 x i8> %u, i8 %x, i32 %n) {
  %insert = insertelement <2 x i8> %u, i8 %x, i32 0
  %shuffle = shufflevector <2 x i8> %insert, <2 x i8> poison, <2 x i32> <i32 0, i32 0>
  %extract = extractelement <2 x i8> %shuffle, i32 %n
  ret i8 %extract
}

; extract(shuffle(insert(u,x,0),poison,<0,0>),1) => x
; CHECK-LABEL: @elements_6(
; CHECK: ret i8 %x{{$}}
define i8 @elements_6(<2 x i8> %u, i8 %x) {
  %insert = insertelement <2 x i8> %u, i8 %x, i32 0
  %shuffle = shufflevector <2 x i8> %insert, <2 x i8> poison, <2 x i32> <i32 0, i32 0>
  %extract = extractelement <2 x i8> %shuffle, i32 1
  ret i8 %extract
}

; extract(shuffle(u,insert(v,x,1),<3,0>),0) => x
; CHECK-LABEL: @elements_7(
; CHECK: ret i8 %x{{$}}
define i8 @elements_7(<2 x i8> %v, i8 %x, <2 x i8> %u) {
  %insert = insertelement <2 x i8> %v, i8 %x, i32 1
  %shuffle = shufflevector <2 x i8> %u, <2 x i8> %insert, <2 x i32> <i32 3, i32 0>
  %extract = extractelement <2 x i8> %shuffle, i32 0
  ret i8 %extract
}

; extract(shuffle(u,v,<3,poison>),1) => poison
; CHECK-LABEL: @elements_8(
; CHECK: ret i8 poison
define i8 @elements_8(<2 x i8> %u, <2 x i8> %v) {
  %shuffle = shufflevector <2 x i8> %u, <2 x i8> %v, <2 x i32> <i32 3, i32 poison>
  %extract = extractelement <2 x i8> %shuffle, i32 1
  ret i8 %extract
}

; extract(add(insert(u,x,0),<0,5>),0) => x
; CHECK-LABEL: @elements_9(
; CHECK: ret i8 %x{{$}}
define i8 @elements_9(<2 x i8> %u, i8 %x) {
  %insert = insertelement <2 x i8> %u, i8 %x, i32 0
  %add = add <2 x i8> %insert, <i8 0, i8 5>
  %extract = extractelement <2 x i8> %add, i32 0
  ret i8 %extract
}

; extract(add(insert(u,x,0),<5,0>),0) stays
; CHECK-LABEL: @elements_10(
; CHECK: ret i8 %extract
define i8 @elements_10(<2 x i8> %u, i8 %x) {
  %insert = insertelement <2 x i8> %u, i8 %x, i32 0
  %add = add <2 x i8> %insert, <i8 5, i8 0>
  %extract = extractelement <2 x i8> %add, i32 0
  ret i8 %extract
}

; extract(insert(u,x,n),0) stays
; CHECK-LABEL: @elements_11(
; CHECK: ret i8 %extract
define i8 @elements_11(<2 x i8> %u, i8 %x, i32 %n) {
  %insert = insertelement <2 x i8> %u, i8 %x, i32 %n
  %extract = extractelement <2 x i8> %insert, i32 0
  ret i8 %extract
}

; insert(u,x,2) => poison
; CHECK-LABEL: @elements_12(
; CHECK: ret <2 x i8> poison
define <2 x i8> @elements_12(<2 x i8> %u, i8 %x) {
  %insert = insertelement <2 x i8> %u, i8 %x, i32 2
  ret <2 x i8> %insert
}

; insert(u,poison,n) => u
; CHECK-LABEL: @elements_13(
; CHECK: ret <2 x i8> %u{{$}}
define <2 x i8> @elements_13(<2 x i8> %u, i32 %n) {
  %insert = insertelement <2 x i8> %u, i8 poison, i32 %n
  ret <2 x i8> %insert
}

; insert(u,extract(u,n),n) => u
; CHECK-LABEL: @elements_14(
; CHECK: ret <2 x i8> %u{{$}}
define <2 x i8> @elements_14(<2 x i8> %u, i32 %n) {
  %extract = extractelement <2 x i8> %u, i32 %n
  %insert = insertelement <2 x i8> %u, i8 %extract, i32 %n
  ret <2 x i8> %insert
}

; insert(7:v2i8,7,n) => 7
; CHECK-LABEL: @elements_15(
; CHECK: ret <2 x i8> splat (i8 7)
define <2 x i8> @elements_15(i32 %n) {
  %insert = insertelement <2 x i8> splat (i8 7), i8 7, i32 %n
  ret <2 x i8> %insert
}

; insert(u,undef,0) stays
; CHECK-LABEL: @elements_16(
; CHECK: ret <2 x i8> %insert
define <2 x i8> @elements_16(<2 x i8> %u) {
  %insert = insertelement <2 x i8> %u, i8 undef, i32 0
  ret <2 x i8> %insert
}

; shuffle(u,v,<poison,poison>) => poison
; CHECK-LABEL: @shuffles_1(
; CHECK: ret <2 x i8> poison
define <2 x i8> @shuffles_1(<2 x i8> %u, <2 x i8> %v) {
  %shuffle = shufflevector <2 x i8> %u, <2 x i8> %v, <2 x i32> <i32 poison, i32 poison>
  ret <2 x i8> %shuffle
}

; shuffle(u,v,<2,3>) => v
; CHECK-LABEL: @shuffles_2(
; CHECK: ret <2 x i8> %v{{$}}
define <2 x i8> @shuffles_2(<2 x i8> %u, <2 x i8> %v) {
  %shuffle = shufflevector <2 x i8> %u, <2 x i8> %v, <2 x i32> <i32 2, i32 3>
  ret <2 x i8> %shuffle
}

; shuffle(shuffle(u,v,<1,0>),v,<1,0>) => u
; CHECK-LABEL: @shuffles_3(
; CHECK: ret <2 x i8> %u{{$}}
define <2 x i8> @shuffles_3(<2 x i8> %u, <2 x i8> %v) {
  %shuffle = shufflevector <2 x i8> %u, <2 x i8> %v, <2 x i32> <i32 1, i32 0>
  %shuffle2 = shufflevector <2 x i8> %shuffle, <2 x i8> %v, <2 x i32> <i32 1, i32 0>
  ret <2 x i8> %shuffle2
}

; shuffle(insert(u,7,1),v,<1,poison>) => <7,poison>
; CHECK-LABEL: @shuffles_4(
; CHECK: ret <2 x i8> <i8 7, i8 poison>
define <2 x i8> @shuffles_4(<2 x i8> %u, <2 x i8> %v) {
  %insert = insertelement <2 x i8> %u, i8 7, i32 1
  %shuffle = shufflevector <2 x i8> %insert, <2 x i8> %v, <2 x i32> <i32 1, i32 poison>
  ret <2 x i8> %shuffle
}

; shuffle(insert(u,7,1),v,<1,0>) stays
; CHECK-LABEL: @shuffles_5(
; CHECK: ret <2 x i8> %shuffle
define <2 x i8> @shuffles_5(<2 x i8> %u, <2 x i8> %v) {
  %insert = insertelement <2 x i8> %u, i8 7, i32 1
  %shuffle = shufflevector <2 x i8> %insert, <2 x i8> %v, <2 x i32> <i32 1, i32 0>
  ret <2 x i8> %shuffle
}

; shuffle(shuffle(u,v,<1,1>),poison,<1,0>) => shuffle(u,v,<1,1>)
; CHECK-LABEL: @shuffles_6(
; CHECK: ret <2 x i8> %shuffle{{$}}
define <2 x i8> @shuffles_6(<2 x i8> %u, <2 x i8> %v) {
  %shuffle = shufflevector <2 x i8> %u, <2 x i8> %v, <2 x i32> <i32 1, i32 1>
  %shuffle2 = shufflevector <2 x i8> %shuffle, <2 x i8> poison, <2 x i32> <i32 1, i32 0>
  ret <2 x i8> %shuffle2
}

; shuffle(<1,2>,u,<1,0>) => <2,1>
; CHECK-LABEL: @shuffles_7(
; CHECK: ret <2 x i8> <i8 2, i8 1>
define <2 x i8> @shuffles_7(<2 x i8> %u) {
  %shuffle = shufflevector <2 x i8> <i8 1, i8 2>, <2 x i8> %u, <2 x i32> <i32 1, i32 0>
  ret <2 x i8> %shuffle
}

; shuffle(u,v,<0,3>) stays
; CHECK-LABEL: @shuffles_8(
; CHECK: ret <2 x i8> %shuffle
define <2 x i8> @shuffles_8(<2 x i8> %u, <2 x i8> %v) {
  %shuffle = shufflevector <2 x i8> %u, <2 x i8> %v, <2 x i32> <i32 0, i32 3>
  ret <2 x i8> %shuffle
}

; trunc.i8(sext.i16(x)) => x
; CHECK-LABEL: @casts_1(
; CHECK: ret i8 %x{{$}}
define i8 @casts_1(i8 %x) {
  %sext = sext i8 %x to i16
  %trunc = trunc i16 %sext to i8
  ret i8 %trunc
}

; zext.i16(trunc.i8(s)) stays
; CHECK-LABEL: @casts_2(
; CHECK: ret i16 %zext
define i16 @casts_2(i16 %s) {
  %trunc = trunc i16 %s to i8
  %zext = zext i8 %trunc to i16
  ret i16 %zext
}

; fptrunc.float(fpext.double(f)) => f
; CHECK-LABEL: @casts_3(
; CHECK: ret float %f{{$}}
define float @casts_3(float %f) {
  %fpext = fpext float %f to double
  %fptrunc = fptrunc double %fpext to float
  ret float %fptrunc
}

; fptrunc.float(fpext.double(f)), where denormals are read as zero, stays
; CHECK-LABEL: @casts_4(
; CHECK: ret float %fptrunc
define float @casts_4(float %f) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %fpext = fpext float %f to double
  %fptrunc = fptrunc double %fpext to float
  ret float %fptrunc
}

; bitcast.float(bitcast.i32(f)) => f
; CHECK-LABEL: @casts_5(
; CHECK: ret float %f{{$}}
define float @casts_5(float %f) {
  %bitcast = bitcast float %f to i32
  %bitcast2 = bitcast i32 %bitcast to float
  ret float %bitcast2
}

; bitcast.i8(x) => x
; CHECK-LABEL: @casts_6(
; CHECK: ret i8 %x{{$}}
define i8 @casts_6(i8 %x) {
  %bitcast = bitcast i8 %x to i8
  ret i8 %bitcast
}

; ptrtoint.i32(inttoptr.ptr(n)) => n
; CHECK-LABEL: @casts_7(
; CHECK: ret i32 %n{{$}}
define i32 @casts_7(i32 %n) {
  %inttoptr = inttoptr i32 %n to ptr
  %ptrtoint = ptrtoint ptr %inttoptr to i32
  ret i32 %ptrtoint
}

; ptrtoaddr.i64(inttoptr.ptr(l)) => l
; CHECK-LABEL: @casts_8(
; CHECK: ret i64 %l{{$}}
define i64 @casts_8(i64 %l) {
  %inttoptr = inttoptr i64 %l to ptr
  %ptrtoaddr = ptrtoaddr ptr %inttoptr to i64
  ret i64 %ptrtoaddr
}

; inttoptr.ptr(ptrtoint.i32(p)) stays
; CHECK-LABEL: @casts_9(
; CHECK: ret ptr %inttoptr
define ptr @casts_9(ptr %p) {
  %ptrtoint = ptrtoint ptr %p to i32
  %inttoptr = inttoptr i32 %ptrtoint to ptr
  ret ptr %inttoptr
}

; ptrtoint.i64(gep(p,sub(l,ptrtoint.i64(p)))) => l
; CHECK-LABEL: @casts_10(
; CHECK: ret i64 %l{{$}}
define i64 @casts_10(ptr %p, i64 %l) {
  %ptrtoint = ptrtoint ptr %p to i64
  %sub = sub i64 %l, %ptrtoint
  %gep = getelementptr i8, ptr %p, i64 %sub
  %ptrtoint2 = ptrtoint ptr %gep to i64
  ret i64 %ptrtoint2
}

; ptrtoint.i64(gep(p,sub(l,ptrtoint.i64(q)))) stays
; CHECK-LABEL: @casts_11(
; CHECK: ret i64 %ptrtoint2
define i64 @casts_11(ptr %q, i64 %l, ptr %p) {
  %ptrtoint = ptrtoint ptr %q to i64
  %sub = sub i64 %l, %ptrtoint
  %gep = getelementptr i8, ptr %p, i64 %sub
  %ptrtoint2 = ptrtoint ptr %gep to i64
  ret i64 %ptrtoint2
}

; freeze(X) => X
; CHECK-LABEL: @casts_12(
; CHECK: ret i8 %X{{$}}
define i8 @casts_12(i8 noundef %X) {
  %freeze = freeze i8 %X
  ret i8 %freeze
}

; freeze(add.nsw(X,1)) stays
; CHECK-LABEL: @casts_13(
; CHECK: ret i8 %freeze
define i8 @casts_13(i8 noundef %X) {
  %add = add nsw i8 %X, 1
  %freeze = freeze i8 %add
  ret i8 %freeze
}
