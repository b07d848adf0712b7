package linear

import "slices"

// maxRelevant bounds the inequalities that one question considers, and maxDerived those that elimination may make of
// them.
const maxRelevant, maxDerived = 48, 300

// System is a stack of inequalities "sum <= 0" over the integers. The zero System is empty.
type System struct {
	// NonNegative says that no variable is below zero.
	NonNegative bool

	rows   []Sum
	rowsOf [][]int // by side
}

// side is a variable with the sign of its factor. A row helps only if others have the opposite of each of its sides.
type side int32

func sideOf(v Variable, isPositive bool) side {
	if isPositive {
		return side(2*v + 1)
	}
	return side(2 * v)
}

func (t term) side() side { return sideOf(t.variable, t.factor > 0) }

func (t term) opposite() side { return sideOf(t.variable, t.factor < 0) }

// rowsWith returns the indices of the rows that have a side, oldest first.
func (s *System) rowsWith(wanted side) []int {
	if int(wanted) >= len(s.rowsOf) {
		return nil
	}
	return s.rowsOf[wanted]
}

// Len returns the number of inequalities.
func (s *System) Len() int { return len(s.rows) }

// Push adds "row <= 0".
func (s *System) Push(row Sum) {
	if row.broken || len(row.terms) == 0 {
		return
	}
	for _, t := range row.terms {
		for int(t.side()) >= len(s.rowsOf) {
			s.rowsOf = append(s.rowsOf, nil)
		}
		s.rowsOf[t.side()] = append(s.rowsOf[t.side()], len(s.rows))
	}
	s.rows = append(s.rows, row)
}

// Truncate drops the newest inequalities until n are left.
func (s *System) Truncate(n int) {
	for _, row := range s.rows[n:] {
		for _, t := range row.terms {
			indices := s.rowsOf[t.side()]
			s.rowsOf[t.side()] = indices[:len(indices)-1]
		}
	}
	s.rows = s.rows[:n]
}

// Implies reports whether "goal <= 0" follows.
func (s *System) Implies(goal Sum) bool {
	if len(goal.terms) == 0 {
		return !goal.broken && goal.constant <= 0
	}
	if !s.canCancelDenial(goal) {
		return false
	}
	denial := goal.Times(-1).Offset(1)
	return !denial.broken && contradict(s.cancelling(denial))
}

// canCancelDenial reports whether each variable of a goal's negation can cancel against something.
func (s *System) canCancelDenial(goal Sum) bool {
	return !slices.ContainsFunc(goal.terms, func(t term) bool {
		return len(s.rowsWith(t.side())) == 0 && (t.factor > 0 || !s.NonNegative)
	})
}

// cancelling returns a row and those that can cancel its variables, or theirs in turn: the nearest and newest ones.
func (s *System) cancelling(first Sum) (rows []Sum, variables []Variable) {
	var wanted []side
	take := func(row Sum) {
		rows = append(rows, row)
		for _, t := range row.terms {
			if slices.Contains(wanted, t.opposite()) {
				continue
			}
			if wanted = append(wanted, t.opposite()); t.factor > 0 && s.NonNegative {
				rows = append(rows, Sum{terms: []term{{t.variable, -1}}})
			}
			if !slices.Contains(variables, t.variable) {
				variables = append(variables, t.variable)
			}
		}
	}
	take(first)
	taken := make([]int, 0, maxRelevant)
	for i := 0; i < len(wanted); i++ {
		candidates := s.rowsWith(wanted[i])
		for _, index := range slices.Backward(candidates[max(0, len(candidates)-maxRelevant/2):]) {
			if len(taken) < maxRelevant && !slices.Contains(taken, index) {
				taken = append(taken, index)
				take(s.rows[index])
			}
		}
	}
	return rows, variables
}

// contradict reports whether the rows have no solution. The variables furthest from the question go first, having
// fewest rows.
func contradict(rows []Sum, variables []Variable) bool {
	var upper, lower []Sum
	for _, v := range slices.Backward(variables) {
		upper, lower = upper[:0], lower[:0]
		rest := rows[:0]
		for _, row := range rows {
			switch factor := row.factorOf(v); {
			case factor > 0:
				upper = append(upper, row)
			case factor < 0:
				lower = append(lower, row)
			default:
				rest = append(rest, row)
			}
		}
		if rows = rest; len(rows)+len(upper)*len(lower) > maxDerived {
			return false
		}
		for _, above := range upper {
			for _, below := range lower {
				switch row := combine(-below.factorOf(v), above, above.factorOf(v), below); {
				case row.broken:
				case len(row.terms) > 0:
					rows = append(rows, row)
				case row.constant > 0:
					return true
				}
			}
		}
	}
	return false
}
