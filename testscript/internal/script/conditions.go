package script

import (
	"errors"
	"strconv"
	"strings"

	"github.com/lithe/lithe/testscript/internal/feature"
)

// Conditions is what a test's keywords say about it, given the available features.
type Conditions struct {
	Unsupported string // why the test cannot run; empty if it can
	ExpectFail  bool
	Retries     int // negative if the test does not say
}

// Expressions splits the text of REQUIRES, UNSUPPORTED or XFAIL at its commas.
func (d Directive) Expressions() []string {
	var expressions []string
	for expression := range strings.SplitSeq(d.Text, ",") {
		if expression = strings.TrimSpace(expression); expression != "" {
			expressions = append(expressions, expression)
		}
	}
	return expressions
}

// Conditions evaluates REQUIRES, UNSUPPORTED, XFAIL and ALLOW_RETRIES.
func (s Script) Conditions(features []string) (Conditions, error) {
	c := Conditions{Retries: -1}
	for _, d := range s {
		var err error
		switch d.Keyword {
		case AllowRetries:
			err = c.setRetries(d.Text)
		case Requires, Unsupported, XFail:
			err = c.evaluate(d, features)
		}
		if err != nil {
			return c, d.Wrap(err)
		}
	}
	return c, nil
}

func (c *Conditions) setRetries(text string) (err error) {
	if c.Retries >= 0 {
		return errors.New("the test has more than one 'ALLOW_RETRIES:' line")
	}
	if c.Retries, err = strconv.Atoi(strings.TrimSpace(text)); err != nil || c.Retries < 0 {
		return errors.New("'ALLOW_RETRIES:' takes a number")
	}
	return nil
}

func (c *Conditions) evaluate(d Directive, features []string) error {
	for _, expression := range d.Expressions() {
		if d.Keyword == XFail && expression == "*" {
			expression = "true"
		}
		holds, err := feature.Evaluate(expression, features)
		switch {
		case err != nil:
			return err
		case d.Keyword == XFail:
			c.ExpectFail = c.ExpectFail || holds
		case c.Unsupported == "" && holds == (d.Keyword == Unsupported):
			c.Unsupported = string(d.Keyword) + " " + expression
		}
	}
	return nil
}
