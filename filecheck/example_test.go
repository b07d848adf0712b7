package filecheck_test

import (
	"context"
	"fmt"
	"log"

	"github.com/lithe/lithe/filecheck"
)

func Example() {
	text := "CHECK: load [[REG:r[0-9]+]]\nCHECK-NEXT: store [[REG]]\n"
	checks, err := filecheck.Compile("want", []byte(text), filecheck.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, d := range checks.Directives() {
		fmt.Printf("%s %s %+v\n", d.Pattern.Start(), d.Name(), d.Variables())
	}
	for _, input := range []string{"load r1\nstore r1\n", "load r1\nstore r2\n"} {
		result, err := checks.Match(context.Background(), "got", []byte(input))
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(result.Passed())
		for _, event := range result.Events {
			fmt.Println(event.Diagnostics()[0].Message, event.Substitutions)
		}
	}
	// Output:
	// want:1:8 CHECK [{Name:REG Defines:true Numeric:false}]
	// want:2:13 CHECK-NEXT [{Name:REG Defines:false Numeric:false}]
	// true
	// false
	// CHECK-NEXT: expected string not found in input [{REG r1}]
}
