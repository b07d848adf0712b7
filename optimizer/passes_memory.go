package optimizer

import ()

func memoryPasses() []Definition {
	return []Definition{
		// One line for each pass.
	}
}
