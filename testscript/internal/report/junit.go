package report

import (
	"encoding/xml"
	"path"
	"strconv"
	"strings"
	"time"

	"github.com/lithe/lithe/testscript/internal/engine"
)

type junitDocument struct {
	XMLName xml.Name      `xml:"testsuites"`
	Time    seconds       `xml:"time,attr"`
	Suites  []*junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Time     seconds     `xml:"time,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Class   string     `xml:"classname,attr"`
	Name    string     `xml:"name,attr"`
	Time    seconds    `xml:"time,attr"`
	Failure *junitNote `xml:"failure"`
	Skipped *junitNote `xml:"skipped"`
}

type junitNote struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

type seconds time.Duration

func (s seconds) MarshalText() ([]byte, error) {
	return strconv.AppendFloat(nil, time.Duration(s).Seconds(), 'f', 3, 64), nil
}

// JUnit returns the results as JUnit XML, named as lit names them. Tests that a filter or another shard took are
// left out, so that the reports of several shards add up.
func JUnit(results []engine.Result, elapsed time.Duration) ([]byte, error) {
	document := junitDocument{Time: seconds(elapsed)}
	suites := map[string]*junitSuite{}
	for _, r := range results {
		if r.Code == engine.Excluded {
			continue
		}
		name := strings.ReplaceAll(oneLine(r.Test.Suite.Name), ".", "-")
		if suites[name] == nil {
			suites[name] = &junitSuite{Name: name}
			document.Suites = append(document.Suites, suites[name])
		}
		suites[name].add(&r)
	}
	data, err := xml.MarshalIndent(document, "", "  ")
	return []byte(xml.Header + string(data) + "\n"), err
}

func (s *junitSuite) add(r *engine.Result) {
	folder, file := path.Split(oneLine(r.Test.Name))
	class := strings.ReplaceAll(strings.TrimSuffix(folder, "/"), ".", "_")
	if class == "" {
		class = s.Name
	}
	c := junitCase{Class: s.Name + "." + class, Name: file, Time: seconds(r.Elapsed)}
	switch {
	case r.Code.IsFailure():
		s.Failures++
		c.Failure = &junitNote{Plain(r.Code.String() + ": " + r.Message), Plain(Details(r, true))}
	case r.Code == engine.Skipped || r.Code == engine.Unsupported:
		s.Skipped++
		c.Skipped = &junitNote{Message: Plain(r.Message)}
	}
	s.Tests++
	s.Time += c.Time
	s.Cases = append(s.Cases, c)
}
