package ir

// Redeclare makes a call of an overloaded intrinsic call the overload for the types that it and its arguments now have.
// It reports whether there is one, and changes nothing if not.
func (in *Instr) Redeclare() bool {
	params := make([]*Type, in.NumArgs())
	for i := range params {
		params[i] = in.Arg(i).Type()
	}
	overloads, ok := IntrinsicOverloads(in.Intrinsic(), in.Context().Func(in.Type(), params, false))
	if ok {
		in.SetCalledFunction(in.Func().Module().Intrinsic(in.Intrinsic(), overloads...))
	}
	return ok
}

// SetCalledFunction makes in call f, with f's signature. The arguments and the result must fit that.
func (in *Instr) SetCalledFunction(f *Function) {
	in.auxType = f.Signature()
	in.SetCallee(f)
}
