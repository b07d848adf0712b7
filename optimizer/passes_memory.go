package optimizer

import (
	"github.com/lithe/lithe/optimizer/memory/dse"
	"github.com/lithe/lithe/optimizer/memory/gvn"
	"github.com/lithe/lithe/optimizer/memory/inferaddrspaces"
	"github.com/lithe/lithe/optimizer/memory/memcpyopt"
	"github.com/lithe/lithe/optimizer/memory/mldstmotion"
	"github.com/lithe/lithe/optimizer/memory/moveautoinit"
)

func memoryPasses() []Definition {
	return []Definition{
		Define("gvn", gvn.New),
		Define("dse", dse.New),
		Define("mldst-motion", mldstmotion.New),
		Define("move-auto-init", moveautoinit.New),
		Define("memcpyopt", memcpyopt.New),
		Define("infer-address-spaces", inferaddrspaces.New),
		// One line for each pass.
	}
}
