package upgrade

import "testing"

func TestLayoutsGainWhatTheirTargetsHave(t *testing.T) {
	for _, c := range []struct{ triple, old, want string }{
		{"r600--", "e-p:32:32", "m:e-e-p:32:32-G1"},
		{"spir64--", "e-i64:64", "e-i64:64-G1"},
		{"riscv64--", "e-m:e-i64:64-n64-S128", "e-m:e-i64:64-n32:64-S128"},
		{"aarch64--", "e-m:e-i64:64-S128", "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-S128-Fn32"},
		{"wasm32--", "e-m:e-p:32:32-i64:64-S128", "e-m:e-p:32:32-i64:64-i128:128-S128"},
		{"mips64--", "E-m:e-i64:64-S128", "E-m:e-i64:64-i128:128-S128"},
		{"mips64--", "E-m:m-i64:64-S128", "E-m:m-i64:64-S128"},
		{"powerpc64-ibm-aix", "E-m:a-i64:64-S128", "E-m:a-i64:64-i128:128-f64:32:64-S128"},
		{"i686-pc-windows-msvc", "e-m:x-p:32:32-i64:64-f80:32-S32",
			"e-m:x-p:32:32-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-S32"},
		{"amdgcn--", "e-G1-ni:7:8-p8:128:128-A5",
			"m:e-e-G1-ni:7:8-p8:128:128:128:48-A5-p7:160:256:256:32-p9:192:256:256:32"},
	} {
		if got := DataLayout(c.old, c.triple); got != c.want {
			t.Errorf("%s, %s:\n got %s\nwant %s", c.triple, c.old, got, c.want)
		}
	}
}
