package mdschema

import "strconv"

// Constant is a named value.
type Constant struct {
	Name  string
	Value uint64
}

// Enum is a set of named values.
type Enum []Constant

// Name returns the name of v, or "" if it has none.
func (e Enum) Name(v uint64) string {
	for i := range e {
		if e[i].Value == v {
			return e[i].Name
		}
	}
	return ""
}

// Value returns the value with the given name.
func (e Enum) Value(name string) (uint64, bool) {
	for i := range e {
		if e[i].Name == name {
			return e[i].Value, true
		}
	}
	return 0, false
}

// AppendFlags appends v as names joined by " | ". Bits that have no name follow as one number.
func (e Enum) AppendFlags(buf []byte, v uint64) []byte {
	start := len(buf)
	for _, flag := range e {
		if flag.Value != 0 && v&flag.Value == flag.Value {
			buf = append(append(buf, flag.Name...), " | "...)
			v &^= flag.Value
		}
	}
	if v == 0 && len(buf) > start {
		return buf[:len(buf)-len(" | ")]
	}
	return strconv.AppendUint(buf, v, 10)
}

// A flag of several bits comes before the flags that it covers.
var diFlags = Enum{
	{"DIFlagZero", 0}, {"DIFlagPublic", 3}, {"DIFlagPrivate", 1}, {"DIFlagProtected", 2},
	{"DIFlagVirtualInheritance", 3 << 16}, {"DIFlagSingleInheritance", 1 << 16}, {"DIFlagMultipleInheritance", 2 << 16},
	{"DIFlagIndirectVirtualBase", 1<<2 | 1<<5},
	{"DIFlagFwdDecl", 1 << 2}, {"DIFlagAppleBlock", 1 << 3}, {"DIFlagReservedBit4", 1 << 4}, {"DIFlagVirtual", 1 << 5},
	{"DIFlagArtificial", 1 << 6}, {"DIFlagExplicit", 1 << 7}, {"DIFlagPrototyped", 1 << 8},
	{"DIFlagObjcClassComplete", 1 << 9}, {"DIFlagObjectPointer", 1 << 10}, {"DIFlagVector", 1 << 11},
	{"DIFlagStaticMember", 1 << 12}, {"DIFlagLValueReference", 1 << 13}, {"DIFlagRValueReference", 1 << 14},
	{"DIFlagExportSymbols", 1 << 15}, {"DIFlagIntroducedVirtual", 1 << 18}, {"DIFlagBitField", 1 << 19},
	{"DIFlagNoReturn", 1 << 20}, {"DIFlagTypePassByValue", 1 << 22}, {"DIFlagTypePassByReference", 1 << 23},
	{"DIFlagEnumClass", 1 << 24}, {"DIFlagThunk", 1 << 25}, {"DIFlagNonTrivial", 1 << 26}, {"DIFlagBigEndian", 1 << 27},
	{"DIFlagLittleEndian", 1 << 28}, {"DIFlagAllCallsDescribed", 1 << 29},
}

// The bits of a subprogram's spFlags that older text wrote as fields of their own.
const (
	SPVirtuality  = 3
	SPLocalToUnit = 1 << 2
	SPDefinition  = 1 << 3
	SPOptimized   = 1 << 4
)

var spFlags = Enum{
	{"DISPFlagZero", 0}, {"DISPFlagVirtual", 1}, {"DISPFlagPureVirtual", 2}, {"DISPFlagLocalToUnit", SPLocalToUnit},
	{"DISPFlagDefinition", SPDefinition}, {"DISPFlagOptimized", SPOptimized}, {"DISPFlagPure", 1 << 5},
	{"DISPFlagElemental", 1 << 6}, {"DISPFlagRecursive", 1 << 7}, {"DISPFlagMainSubprogram", 1 << 8},
	{"DISPFlagDeleted", 1 << 9}, {"DISPFlagObjCDirect", 1 << 11},
}

// Rational is the kind of fixed-point type that has a numerator and a denominator in place of a factor.
const Rational = 2

var (
	emissionKinds   = Enum{{"NoDebug", 0}, {"FullDebug", 1}, {"LineTablesOnly", 2}, {"DebugDirectivesOnly", 3}}
	nameTableKinds  = Enum{{"Default", 0}, {"GNU", 1}, {"None", 2}, {"Apple", 3}}
	checksumKinds   = Enum{{"CSK_MD5", 1}, {"CSK_SHA1", 2}, {"CSK_SHA256", 3}}
	fixedPointKinds = Enum{{"Binary", 0}, {"Decimal", 1}, {"Rational", Rational}}
	virtualities    = Enum{{"DW_VIRTUALITY_none", 0}, {"DW_VIRTUALITY_virtual", 1}, {"DW_VIRTUALITY_pure_virtual", 2}}
)
