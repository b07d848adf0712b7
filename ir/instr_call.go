package ir

import "github.com/lithe/lithe/ir/intrinsic"

// TailKind is the tail-call keyword of a call.
type TailKind uint8

// The tail-call keywords.
const (
	TailNone TailKind = iota
	Tail
	MustTail
	NoTail
)

// Bundle is an operand bundle.
type Bundle struct {
	Tag    string
	Inputs []Value
}

type bundleSpan struct {
	tag      string
	from, to int
}

// CallSpec describes a call, invoke or callbr.
type CallSpec struct {
	Op        Opcode
	Signature *Type
	Callee    Value
	Args      []Value
	Bundles   []Bundle
	Targets   []*Block // normal and unwind for invoke; default and indirect ones for callbr
	Attrs     *AttrList
	CallConv  CallConv
	Tail      TailKind
}

// MayHaveBundle reports whether a call with such a bundle has ever been made in c.
func (c *Context) MayHaveBundle(tag string) bool {
	_, seen := c.bundleTags.Load(tag)
	return seen
}

// NewCall returns a call, invoke or callbr that is in no block.
func NewCall(spec CallSpec) *Instr {
	operands := append(make([]Value, 0, 8), spec.Args...)
	var spans []bundleSpan
	for _, bundle := range spec.Bundles {
		spans = append(spans, bundleSpan{bundle.Tag, len(operands), len(operands) + len(bundle.Inputs)})
		operands = append(operands, bundle.Inputs...)
		spec.Signature.ctx.bundleTags.Store(bundle.Tag, nil)
	}
	for _, target := range spec.Targets {
		operands = append(operands, target)
	}
	in := NewInstr(spec.Op, spec.Signature.Result(), append(operands, spec.Callee)...)
	in.auxType, in.attrs, in.detail = spec.Signature, spec.Attrs, uint16(spec.CallConv)
	if spec.Op == OpCall {
		in.variant = uint8(spec.Tail)
	}
	if spans != nil || spec.Op == OpCallBr {
		in.rare = &rareFields{bundles: spans, numLabels: int32(len(spec.Targets))}
	}
	return in
}

// CallSpec returns the description of a call, which can be changed and given to [NewCall].
func (in *Instr) CallSpec() CallSpec {
	spec := CallSpec{
		Op: in.op, Signature: in.auxType, Callee: in.Callee(), Args: in.Args(), Bundles: in.Bundles(),
		Attrs: in.attrs, CallConv: in.CallConv(), Tail: in.TailKind(),
	}
	for i := range in.NumSuccs() {
		spec.Targets = append(spec.Targets, in.Succ(i))
	}
	return spec
}

// IsCall reports whether in is a call, an invoke or a callbr.
func (in *Instr) IsCall() bool { return in.op.IsCall() }

// Signature returns the function type of a call.
func (in *Instr) Signature() *Type { return in.auxType }

// Callee returns the operand that a call calls.
func (in *Instr) Callee() Value { return in.operands[len(in.operands)-1].value }

// SetCallee changes the operand that a call calls, and keeps its signature.
func (in *Instr) SetCallee(callee Value) { in.SetOperand(len(in.operands)-1, callee) }

// IsCallee reports whether u is the operand that a call calls.
func (u *Use) IsCallee() bool { return u.user.IsCall() && int(u.index) == len(u.user.operands)-1 }

// CalledFunction returns the function that in calls directly and with the right signature, or nil.
func (in *Instr) CalledFunction() *Function {
	if in.op.IsCall() && len(in.operands) > 0 {
		if f, ok := in.Callee().(*Function); ok && f.valueType == in.auxType {
			return f
		}
	}
	return nil
}

// Intrinsic returns the intrinsic that in calls, or [intrinsic.None].
func (in *Instr) Intrinsic() intrinsic.ID {
	if f := in.CalledFunction(); f != nil {
		return f.intrinsic
	}
	return intrinsic.None
}

// ForwardedCall returns the call whose result b must return at once and unchanged, or nil: a musttail call or
// llvm.experimental.deoptimize.
func (b *Block) ForwardedCall() *Instr {
	if !b.last.Is(OpRet) {
		return nil
	}
	call := b.last.prev
	if call.Is(OpBitCast) {
		call = call.prev
	}
	if call.Is(OpCall) && (call.TailKind() == MustTail || call.Intrinsic() == intrinsic.Deoptimize) {
		return call
	}
	return nil
}

// ForwardsCalls reports whether a block of f has a [Block.ForwardedCall].
func (f *Function) ForwardsCalls() bool {
	for b := range f.Blocks {
		if b.ForwardedCall() != nil {
			return true
		}
	}
	return false
}

// HasHiddenUse reports whether a bundle hands the call's result to Objective-C's run time.
func (in *Instr) HasHiddenUse() bool {
	_, attached := in.Bundle("clang.arc.attachedcall")
	return attached
}

// IsLifetimeMarker reports whether in calls llvm.lifetime.start or llvm.lifetime.end.
func (in *Instr) IsLifetimeMarker() bool {
	id := in.Intrinsic()
	return id == intrinsic.LifetimeStart || id == intrinsic.LifetimeEnd
}

// NumArgs returns the number of a call's arguments, which are its first operands.
func (in *Instr) NumArgs() int {
	if in.HasBundles() {
		return in.rare.bundles[0].from
	}
	return len(in.operands) - 1 - in.NumSuccs()
}

// Arg returns argument i of a call.
func (in *Instr) Arg(i int) Value { return in.operands[i].value }

// Args returns a call's arguments in a new slice.
func (in *Instr) Args() []Value { return in.operandRange(0, in.NumArgs()) }

// HasBundles reports whether a call has operand bundles.
func (in *Instr) HasBundles() bool { return in.rare != nil && len(in.rare.bundles) > 0 }

// Bundles returns a call's operand bundles in a new slice.
func (in *Instr) Bundles() []Bundle {
	if !in.HasBundles() {
		return nil
	}
	bundles := make([]Bundle, len(in.rare.bundles))
	for i, span := range in.rare.bundles {
		bundles[i] = Bundle{span.tag, in.operandRange(span.from, span.to)}
	}
	return bundles
}

// Bundle returns the inputs of the first operand bundle with that tag.
func (in *Instr) Bundle(tag string) (inputs []Value, ok bool) {
	if in.HasBundles() {
		for _, span := range in.rare.bundles {
			if span.tag == tag {
				return in.operandRange(span.from, span.to), true
			}
		}
	}
	return nil, false
}

// CallConv returns a call's calling convention.
func (in *Instr) CallConv() CallConv {
	if !in.op.IsCall() {
		return CallConvC
	}
	return CallConv(in.detail)
}

// SetCallConv sets what CallConv returns.
func (in *Instr) SetCallConv(cc CallConv) {
	if in.op.IsCall() {
		edit(in, &in.detail, uint16(cc))
	}
}

// TailKind returns the tail-call keyword. It is [TailNone] for anything but a call.
func (in *Instr) TailKind() TailKind {
	if in.op != OpCall {
		return TailNone
	}
	return TailKind(in.variant)
}

// SetTailKind sets the tail-call keyword of a call.
func (in *Instr) SetTailKind(kind TailKind) { edit(in, &in.variant, uint8(kind)) }

// Attrs returns the attributes written on a call itself.
func (in *Instr) Attrs() *AttrList { return in.attrs }

// SetAttrs sets what Attrs returns.
func (in *Instr) SetAttrs(attrs *AttrList) { edit(in, &in.attrs, attrs) }

// AddAttrs adds attributes to one slot of a call, replacing any of the same kind.
func (in *Instr) AddAttrs(slot Slot, attrs ...Attr) {
	in.SetAttrs(in.attrs.Add(in.Context(), slot, attrs...))
}

// RemoveAttrs removes attributes from one slot of a call.
func (in *Instr) RemoveAttrs(slot Slot, kinds ...AttrKind) {
	in.SetAttrs(in.attrs.Remove(slot, kinds...))
}

// Attr finds an attribute on a call or else on the function that it calls.
func (in *Instr) Attr(slot Slot, kind AttrKind) (Attr, bool) {
	if attr, ok := in.attrs.At(slot).Get(kind); ok {
		return attr, true
	}
	return in.calleeAttrs().At(slot).Get(kind)
}

// HasAttr reports whether a call or the function that it calls has an attribute.
func (in *Instr) HasAttr(slot Slot, kind AttrKind) bool {
	return in.attrs.At(slot).Has(kind) || in.calleeAttrs().At(slot).Has(kind)
}

// HasFnAttr is HasAttr for [FnSlot]. It is false for an instruction that is not a call.
func (in *Instr) HasFnAttr(kind AttrKind) bool { return in.HasAttr(FnSlot, kind) }

// calleeAttrs holds even for a call with the wrong signature, which is undefined where the difference matters.
func (in *Instr) calleeAttrs() *AttrList {
	if in.op.IsCall() {
		if f, ok := in.Callee().(*Function); ok {
			return f.attrs
		}
	}
	return nil
}
