package ir

import "strconv"

// CallConv is a calling convention. Its value is the N of "cc N" in the text.
type CallConv uint16

// The calling conventions that passes and the verifier treat specially.
const (
	CallConvC                     CallConv = 0
	CallConvFast                  CallConv = 8
	CallConvCold                  CallConv = 9
	CallConvGHC                   CallConv = 10
	CallConvAnyReg                CallConv = 13
	CallConvPreserveMost          CallConv = 14
	CallConvPreserveAll           CallConv = 15
	CallConvSwift                 CallConv = 16
	CallConvTail                  CallConv = 18
	CallConvSwiftTail             CallConv = 20
	CallConvX86StdCall            CallConv = 64
	CallConvX86FastCall           CallConv = 65
	CallConvARMAPCS               CallConv = 66
	CallConvARMAAPCS              CallConv = 67
	CallConvARMAAPCSVFP           CallConv = 68
	CallConvX86ThisCall           CallConv = 70
	CallConvPTXKernel             CallConv = 71
	CallConvPTXDevice             CallConv = 72
	CallConvSPIRFunc              CallConv = 75
	CallConvSPIRKernel            CallConv = 76
	CallConvIntelOCLBI            CallConv = 77
	CallConvX86Intr               CallConv = 83
	CallConvAMDGPUVS              CallConv = 87
	CallConvAMDGPUGS              CallConv = 88
	CallConvAMDGPUPS              CallConv = 89
	CallConvAMDGPUCS              CallConv = 90
	CallConvAMDGPUKernel          CallConv = 91
	CallConvAMDGPUHS              CallConv = 93
	CallConvAMDGPULS              CallConv = 95
	CallConvAMDGPUES              CallConv = 96
	CallConvAMDGPUGfx             CallConv = 100
	CallConvAMDGPUCSChain         CallConv = 104
	CallConvAMDGPUCSChainPreserve CallConv = 105
	CallConvAMDGPUGfxWholeWave    CallConv = 124
)

var callConvKeywords = [...]string{
	CallConvC:                     "ccc",
	CallConvFast:                  "fastcc",
	CallConvCold:                  "coldcc",
	CallConvGHC:                   "ghccc",
	CallConvAnyReg:                "anyregcc",
	CallConvPreserveMost:          "preserve_mostcc",
	CallConvPreserveAll:           "preserve_allcc",
	CallConvSwift:                 "swiftcc",
	17:                            "cxx_fast_tlscc",
	CallConvTail:                  "tailcc",
	19:                            "cfguard_checkcc",
	CallConvSwiftTail:             "swifttailcc",
	21:                            "preserve_nonecc",
	CallConvX86StdCall:            "x86_stdcallcc",
	CallConvX86FastCall:           "x86_fastcallcc",
	CallConvARMAPCS:               "arm_apcscc",
	CallConvARMAAPCS:              "arm_aapcscc",
	CallConvARMAAPCSVFP:           "arm_aapcs_vfpcc",
	69:                            "msp430_intrcc",
	CallConvX86ThisCall:           "x86_thiscallcc",
	CallConvPTXKernel:             "ptx_kernel",
	CallConvPTXDevice:             "ptx_device",
	CallConvSPIRFunc:              "spir_func",
	CallConvSPIRKernel:            "spir_kernel",
	CallConvIntelOCLBI:            "intel_ocl_bicc",
	78:                            "x86_64_sysvcc",
	79:                            "win64cc",
	80:                            "x86_vectorcallcc",
	81:                            "hhvmcc",
	82:                            "hhvm_ccc",
	CallConvX86Intr:               "x86_intrcc",
	84:                            "avr_intrcc",
	85:                            "avr_signalcc",
	CallConvAMDGPUVS:              "amdgpu_vs",
	CallConvAMDGPUGS:              "amdgpu_gs",
	CallConvAMDGPUPS:              "amdgpu_ps",
	CallConvAMDGPUCS:              "amdgpu_cs",
	CallConvAMDGPUKernel:          "amdgpu_kernel",
	92:                            "x86_regcallcc",
	CallConvAMDGPUHS:              "amdgpu_hs",
	CallConvAMDGPULS:              "amdgpu_ls",
	CallConvAMDGPUES:              "amdgpu_es",
	97:                            "aarch64_vector_pcs",
	98:                            "aarch64_sve_vector_pcs",
	CallConvAMDGPUGfx:             "amdgpu_gfx",
	102:                           "aarch64_sme_preservemost_from_x0",
	103:                           "aarch64_sme_preservemost_from_x2",
	CallConvAMDGPUCSChain:         "amdgpu_cs_chain",
	CallConvAMDGPUCSChainPreserve: "amdgpu_cs_chain_preserve",
	106:                           "m68k_rtdcc",
	107:                           "graalcc",
	110:                           "riscv_vector_cc",
	111:                           "aarch64_sme_preservemost_from_x1",
	112:                           "riscv_vls_cc(32)",
	113:                           "riscv_vls_cc(64)",
	114:                           "riscv_vls_cc(128)",
	115:                           "riscv_vls_cc(256)",
	116:                           "riscv_vls_cc(512)",
	117:                           "riscv_vls_cc(1024)",
	118:                           "riscv_vls_cc(2048)",
	119:                           "riscv_vls_cc(4096)",
	120:                           "riscv_vls_cc(8192)",
	121:                           "riscv_vls_cc(16384)",
	122:                           "riscv_vls_cc(32768)",
	123:                           "riscv_vls_cc(65536)",
	CallConvAMDGPUGfxWholeWave:    "amdgpu_gfx_whole_wave",
	125:                           "cheriot_compartmentcallcc",
	126:                           "cheriot_compartmentcalleecc",
	127:                           "cheriot_librarycallcc",
}

// String returns the convention's keyword, or "ccN" if it has none.
func (c CallConv) String() string {
	if int(c) < len(callConvKeywords) && callConvKeywords[c] != "" {
		return callConvKeywords[c]
	}
	return "cc" + strconv.Itoa(int(c))
}

// LookupCallConv returns the convention with the given keyword.
func LookupCallConv(keyword string) (CallConv, bool) {
	for c := range callConvKeywords {
		if callConvKeywords[c] == keyword {
			return CallConv(c), keyword != ""
		}
	}
	return CallConvC, false
}
