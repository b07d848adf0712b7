// Package suggest finds the name that a user probably meant.
package suggest

// Nearest returns the first candidate with the fewest edits from word, and whether it is near enough to be a typo.
func Nearest(word string, candidates []string) (nearest string, near bool) {
	best := -1
	for _, candidate := range candidates {
		if d := Distance(word, candidate); best < 0 || d < best {
			nearest, best = candidate, d
		}
	}
	return nearest, best >= 0 && best <= max(1, len(word)/3)
}

// Distance counts the insertions, deletions, replacements and swaps of neighbouring bytes that turn a into b.
func Distance(a, b string) int {
	older, above, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		older, above, row = above, row, older
		row[0] = i + 1
		for j := range len(b) {
			cost := above[j]
			if a[i] != b[j] {
				cost = 1 + min(above[j], above[j+1], row[j])
			}
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				cost = min(cost, older[j-1]+1)
			}
			row[j+1] = cost
		}
	}
	return row[len(b)]
}
