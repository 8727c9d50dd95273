package safefile

import (
	"errors"
	"os"
	"runtime"
	"syscall"
	"time"
)

// Rename is [os.Rename], but on Windows it waits for a program that has either file open for a moment, as virus
// scanners and search indexers have each new one.
func Rename(from, to string) error {
	return retry(func() error { return os.Rename(from, to) }, isHeld, time.Sleep)
}

func isHeld(err error) bool {
	const accessDenied, sharingViolation = syscall.Errno(5), syscall.Errno(32)
	return runtime.GOOS == "windows" && (errors.Is(err, accessDenied) || errors.Is(err, sharingViolation))
}

// retry goes on for about two seconds.
func retry(try func() error, passing func(error) bool, sleep func(time.Duration)) error {
	err := try()
	for wait := time.Millisecond; wait < 2*time.Second && passing(err); wait *= 2 {
		sleep(wait)
		err = try()
	}
	return err
}
