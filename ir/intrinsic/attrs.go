package intrinsic

// Attrs is a set of function attributes.
type Attrs uint16

// The function attributes that intrinsics have, as in LLVM's language reference.
const (
	Cold Attrs = 1 << iota
	Convergent
	NoCallback
	NoCreateUndefOrPoison
	NoDuplicate
	NoFree
	NoMerge
	NoReturn
	NoSync
	NoUnwind
	Speculatable
	StrictFP
	WillReturn
)

// The combinations that most rows of the table share.
const (
	syncing = NoCallback | NoFree | NoUnwind | WillReturn
	plain   = syncing | NoSync
	pure    = plain | Speculatable
	total   = pure | NoCreateUndefOrPoison
)

// Memory is a set of kinds of memory access.
type Memory uint8

// "Args" is what pointer arguments point to, "Hidden" is state that the module cannot name,
// and "Other" is everything else.
const (
	ReadsArgs Memory = 1 << iota
	WritesArgs
	ReadsHidden
	WritesHidden
	ReadsOther
	WritesOther

	NoMemory  Memory = 0
	Reads            = ReadsArgs | ReadsHidden | ReadsOther
	Writes           = WritesArgs | WritesHidden | WritesOther
	AnyMemory        = Reads | Writes

	usesArgs   = ReadsArgs | WritesArgs
	usesHidden = ReadsHidden | WritesHidden
)

// ParamAttrs is a set of attributes of a parameter or a result.
type ParamAttrs uint16

// The parameter attributes that intrinsics have. NoCapture is captures(none).
const (
	ImmArg ParamAttrs = 1 << iota
	NoAlias
	NoCapture
	NonNull
	NoUndef
	ReadNone
	ReadOnly
	Returned
	WriteOnly
)
