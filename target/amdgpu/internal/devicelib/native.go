package devicelib

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/pass"
)

// UseNative returns the amdgpu-usenative pass, which calls the faster and less exact native_ forms of the functions
// that -amdgpu-use-native lists. There are none for double.
func UseNative(p *pass.Params) pass.Function {
	options := p.Options
	isChosen := func(name string) bool {
		return slices.Contains(options.NativeFunctions, name) || slices.Contains(options.NativeFunctions, "all")
	}
	return func(f *ir.Function, _ *pass.Run) {
		if len(options.NativeFunctions) == 0 {
			return
		}
		for c := range libraryCalls(f, options.Prelink) {
			switch {
			case c.bits() != 32:
			case c.function == "sincos":
				if isChosen("sincos") || isChosen("sin") && isChosen("cos") {
					c.splitSinCos()
				}
			case hasNativeForm(c.function) && isChosen(c.function):
				if native := c.sibling("native_"+c.function, c.Signature().Params()...); native != nil {
					c.SetCalledFunction(native)
				}
			}
		}
	}
}

func hasNativeForm(function string) bool {
	switch function {
	case "sin", "cos", "tan", "exp", "exp2", "exp10", "log", "log2", "log10",
		"powr", "sqrt", "rsqrt", "recip", "divide":
		return true
	}
	return false
}

func (c call) splitSinCos() {
	sin, cos := c.sibling("native_sin", c.Type()), c.sibling("native_cos", c.Type())
	if sin == nil || cos == nil || c.NumArgs() != 2 || !c.Arg(1).Type().IsPtr() {
		return
	}
	b := ir.Before(c.Instr)
	sine := b.Name("splitsin").Call(sin, c.Arg(0))
	b.Store(b.Name("splitcos").Call(cos, c.Arg(0)), c.Arg(1), 0)
	c.ReplaceAndErase(sine)
}
