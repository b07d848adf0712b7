// Package loop has a package below it for each loop pass, and tests them together.
package loop
