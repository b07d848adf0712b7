package shellwords

import "testing"

func TestQuote(t *testing.T) {
	got := Quote("opt", "-passes=a,b", "", "it's", "function(dce)", "$HOME", "a b")
	if want := `opt -passes=a,b '' 'it'\''s' 'function(dce)' '$HOME' 'a b'`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
