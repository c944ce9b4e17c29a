package main

import (
	"os"

	"golang.org/x/sys/windows"
)

// enableColour switches a console to understanding escape codes, and reports whether it can.
func enableColour(terminal *os.File) bool {
	console := windows.Handle(terminal.Fd())
	var mode uint32
	return windows.GetConsoleMode(console, &mode) == nil &&
		windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
