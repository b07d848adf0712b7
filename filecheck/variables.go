package filecheck

import (
	"maps"
	"math/big"
	"strings"
)

// stringDefinition gives a string variable a value.
type stringDefinition struct {
	slot       int32
	name, text string
}

type stringValue struct {
	text    string
	defined bool
}

// variables holds the values of the variables during one match.
type variables struct {
	strings []stringValue // by slot
	numbers map[string]*big.Int
	locals  []int32 // the slots of the defined strings that are not global
}

// initialVariables returns those of the command line.
func (c *Checks) initialVariables() variables {
	v := variables{strings: make([]stringValue, c.stringSlots), numbers: maps.Clone(c.numbers)}
	for _, definition := range c.strings {
		if !v.strings[definition.slot].defined { // Of two definitions the first holds, as in LLVM.
			v.setString(definition)
		}
	}
	return v
}

func isGlobal(name string) bool { return strings.HasPrefix(name, "$") }

func (v *variables) setString(d stringDefinition) {
	if !v.strings[d.slot].defined && !isGlobal(d.name) {
		v.locals = append(v.locals, d.slot)
	}
	v.strings[d.slot] = stringValue{d.text, true}
}

func (v *variables) forgetLocals() {
	for _, slot := range v.locals {
		v.strings[slot] = stringValue{}
	}
	v.locals = v.locals[:0]
	maps.DeleteFunc(v.numbers, func(name string, _ *big.Int) bool { return !isGlobal(name) })
}
