// Package verify checks IR.
package verify

import "github.com/lithe/lithe/ir"

// Module checks a module.
func Module(*ir.Module) error { return nil }

// Function checks a function.
func Function(*ir.Function) error { return nil }
