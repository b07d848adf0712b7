package optimizer

import ()

func branchPasses() []Definition {
	return []Definition{
		// One line for each pass.
	}
}
