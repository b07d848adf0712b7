define void @right(i1 %go, ptr %out) {
entry:
  %own = alloca i32
  br i1 %go, label %then, label %done
then:
  store i32 9, ptr %own
  br label %done
done:
  ret void
}

; Wrong: the caller sees the store.
define void @wrong(i1 %go, ptr %out) {
entry:
  %own = alloca i32
  br i1 %go, label %then, label %done
then:
  store i32 9, ptr %out
  br label %done
done:
  ret void
}
