//go:build !windows

package main

import "os"

// enableColour has nothing to do: these terminals understand escape codes as they are.
func enableColour(*os.File) bool { return true }
