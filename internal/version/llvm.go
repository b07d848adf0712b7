package version

// AsLLVM is the answer to --version of a tool that stands in for one of LLVM's.
// Build systems and lit configurations search it for "LLVM version" and a number.
func AsLLVM() string { return Line() + "\n  LLVM version 22.1.0\n  Optimized build.\n" }
