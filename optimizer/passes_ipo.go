package optimizer

import ()

func ipoPasses() []Definition {
	return []Definition{
		// One line for each pass.
	}
}
