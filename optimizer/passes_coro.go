package optimizer

import "github.com/lithe/lithe/optimizer/coro"

func coroPasses() []Definition {
	return []Definition{
		Define("coro-early", coro.NewEarly),
		Define("coro-split", coro.NewSplit),
		Define("coro-elide", coro.NewElide),
		Define("coro-annotation-elide", coro.NewAnnotationElide),
		Define("coro-cleanup", coro.NewCleanup),
	}
}
