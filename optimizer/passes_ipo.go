package optimizer

import (
	"github.com/lithe/lithe/optimizer/ipo/inferattrs"
)

func ipoPasses() []Definition {
	return []Definition{
		Define("inferattrs", inferattrs.New),
		// One line for each pass.
	}
}
