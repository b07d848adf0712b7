# Reads a profile of `go test -coverpkg=./...`, and fails if the tests run too few statements: of the whole project, or
# of one package of the optimizer, its analyses or the IR.
BEGIN { whole_floor = 90; package_floor = 80 }

# Each test program lists every block: FILE:RANGE STATEMENTS RUNS.
NR > 1 { statements[$1] = $2; runs[$1] += $3 }

END {
  for (block in statements) {
    package = block
    sub(/\/[^\/]*$/, "", package)
    covered = runs[block] > 0 ? statements[block] : 0
    total[package] += statements[block]; run[package] += covered
    all += statements[block]; all_run += covered
  }
  for (package in total) {
    has_floor = package ~ /\/lithe\/(optimizer|analysis|ir)(\/|$)/
    if (has_floor && 100 * run[package] < package_floor * total[package]) {
      printf "%s: %.1f%% of statements, under %d%%\n", package, 100 * run[package] / total[package], package_floor
      failed = 1
    }
  }
  printf "the tests run %.1f%% of statements; the floor is %d%%\n", 100 * all_run / all, whole_floor
  exit failed || 100 * all_run < whole_floor * all
}
