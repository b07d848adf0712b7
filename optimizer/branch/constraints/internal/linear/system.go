package linear

import "slices"

// maxRelevant bounds the inequalities that one question considers, and maxDerived those that elimination may make of them.
const maxRelevant, maxDerived = 48, 300

// System is a stack of inequalities "sum <= 0" over the integers. The zero System is empty.
type System struct {
	// NonNegative says that no variable is below zero.
	NonNegative bool

	rows   []Sum
	rowsOf map[Variable][]int
}

// Len returns the number of inequalities.
func (s *System) Len() int { return len(s.rows) }

// Mentions reports whether an inequality has that variable.
func (s *System) Mentions(v Variable) bool { return len(s.rowsOf[v]) > 0 }

// Push adds "row <= 0".
func (s *System) Push(row Sum) {
	if row.broken || len(row.terms) == 0 {
		return
	}
	if s.rowsOf == nil {
		s.rowsOf = map[Variable][]int{}
	}
	for v := range row.Variables {
		s.rowsOf[v] = append(s.rowsOf[v], len(s.rows))
	}
	s.rows = append(s.rows, row)
}

// Truncate drops the newest inequalities until n are left.
func (s *System) Truncate(n int) {
	for _, row := range s.rows[n:] {
		for v := range row.Variables {
			s.rowsOf[v] = s.rowsOf[v][:len(s.rowsOf[v])-1]
		}
	}
	s.rows = s.rows[:n]
}

// Implies reports whether "goal <= 0" follows.
func (s *System) Implies(goal Sum) bool {
	if len(goal.terms) == 0 {
		return !goal.broken && goal.constant <= 0
	}
	opposite := goal.Times(-1).Offset(1)
	if opposite.broken {
		return false
	}
	rows, variables := s.connectedTo(opposite)
	if s.NonNegative {
		for _, v := range variables {
			rows = append(rows, Sum{terms: []term{{v, -1}}})
		}
	}
	return contradict(rows, variables)
}

// connectedTo returns a row and those that share variables with it, directly or not: the nearest and newest ones.
func (s *System) connectedTo(first Sum) (rows []Sum, variables []Variable) {
	rows, variables = []Sum{first}, slices.Collect(first.Variables)
	var taken []int
	for i := 0; i < len(variables); i++ {
		candidates := s.rowsOf[variables[i]]
		for _, index := range slices.Backward(candidates[max(0, len(candidates)-maxRelevant/2):]) {
			if len(taken) == maxRelevant {
				return rows, variables
			}
			if slices.Contains(taken, index) {
				continue
			}
			taken, rows = append(taken, index), append(rows, s.rows[index])
			for v := range s.rows[index].Variables {
				if !slices.Contains(variables, v) {
					variables = append(variables, v)
				}
			}
		}
	}
	return rows, variables
}

// contradict reports whether the rows have no solution. The variables furthest from the question go first, having fewest rows.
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
