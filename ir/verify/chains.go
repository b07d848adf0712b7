package verify

// chains finds where chains of links end, such as those from a pad to its parent. It remembers the long ones, so
// asking from every link takes linear time. Broken input may close a chain into a cycle. The zero value is ready.
type chains[T any] struct {
	ends map[*T]*T // nil on the way into a cycle
}

// shortChain is the length up to which walking is cheaper than remembering.
const shortChain = 8

// end returns the first link from start on that has no next one, or nil if there is none.
func (c *chains[T]) end(start *T, next func(*T) *T) *T {
	link := start
	for range shortChain {
		following := next(link)
		if following == nil {
			return link
		}
		link = following
	}
	if c.ends == nil {
		c.ends = map[*T]*T{}
	}
	var path []*T
	end, known := c.ends[link]
	for !known {
		c.ends[link], path = nil, append(path, link)
		if following := next(link); following == nil {
			end, known = link, true
		} else {
			link = following
			end, known = c.ends[link]
		}
	}
	for _, each := range path {
		c.ends[each] = end
	}
	return end
}
