// Package memory holds, in its folders, the passes that remove and move memory accesses.
package memory
