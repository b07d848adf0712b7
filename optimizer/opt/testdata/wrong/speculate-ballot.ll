target triple = "amdgcn-amd-amdhsa"

define i32 @right(i32 inreg %uniform) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %go = icmp ult i32 %uniform, 3
  br i1 %go, label %then, label %done
then:
  %value = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  br label %done
done:
  %result = phi i32 [ %value, %then ], [ 0, %entry ]
  ret i32 %result
}

; Wrong: the branch is divergent, so more lanes take part.
define i32 @wrong(i32 inreg %uniform) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %go = icmp ult i32 %lane, 3
  br i1 %go, label %then, label %done
then:
  %value = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  br label %done
done:
  %result = phi i32 [ %value, %then ], [ 0, %entry ]
  ret i32 %result
}
