package testenv

// Test is what a plain test and a property test share.
type Test interface {
	Helper()
	Fatalf(format string, args ...any)
}

// Must ends a test if there is an error.
func Must(t Test, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}
