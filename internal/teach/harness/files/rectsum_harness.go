//go:build ignore

// This calls a Go solution, whose package it shares: so all its names have a prefix. Argument: the result file.
package main

import (
	rectsumFmt "fmt"
	rectsumIO "io"
	rectsumOS "os"
	rectsumRuntime "runtime"
	rectsumStrings "strings"
)

func main() {
	input, _ := rectsumIO.ReadAll(rectsumOS.Stdin)
	_ = rectsumOS.WriteFile(rectsumOS.Args[1], []byte(rectsumCall(input, rectsumSolution)), 0o600)
}

func rectsumCall[T ~int | ~int32 | ~int64, R any](input []byte, solution func(board, skill [][]T) R) (result string) {
	var rows [][]T
	var row []T
	var number T
	sign := T(1)
	for _, c := range input {
		if c == '-' {
			sign = -1
			continue
		}
		if c >= '0' {
			number = 10*number + T(c-'0')
			continue
		}
		row = append(row, sign*number)
		number, sign = 0, 1
		if c == '\n' {
			rows, row = append(rows, row[:len(row):len(row)]), nil
		}
	}
	defer func() {
		if failure := recover(); failure != nil {
			result = rectsumFmt.Sprint("raised\npanic: ", failure, rectsumFrames())
		}
	}()
	end := 1 + rows[0][0]
	return rectsumFmt.Sprint("returned\n", solution(rows[1:end:end], rows[end:]))
}

func rectsumFrames() (text string) {
	for depth := 0; depth < 12; depth++ {
		_, file, line, _ := rectsumRuntime.Caller(depth)
		if rectsumStrings.HasSuffix(file, "rectsum_solution.go") {
			text += rectsumFmt.Sprintf("\n    at %s:%d", file, line)
		}
	}
	return text
}
