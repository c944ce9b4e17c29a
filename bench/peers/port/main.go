// Command port is the usual Go solution: encoding/json, a slice of slices, row
// sums, then sums column by column.
//
//	port FILE          prints the answer
//	port FILE usual    also prints the median time of one call, in nanoseconds
//	port FILE library  does the same for rectsum.Solve
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"runtime"
	"slices"
	"time"

	"github.com/rectsum/rectsum"
)

func main() {
	var problem struct{ Board, Skill [][]int }
	text, err := os.ReadFile(os.Args[1])
	if err == nil {
		err = json.Unmarshal(text, &problem)
	}
	if err != nil {
		log.Fatal(err)
	}
	if len(os.Args) == 2 {
		fmt.Println(usual(problem.Board, problem.Skill))
		return
	}
	solve := map[string]func(board, skill [][]int) int{"usual": usual, "library": library}[os.Args[2]]
	var answer int
	var times []time.Duration
	runtime.GC() // of the parser's garbage
	for range 21 {
		start := time.Now()
		answer = solve(problem.Board, problem.Skill)
		times = append(times, time.Since(start))
	}
	slices.Sort(times)
	fmt.Println(answer, times[len(times)/2].Nanoseconds())
}

func library(board, skill [][]int) int {
	answer, err := rectsum.Solve(board, skill)
	if err != nil {
		log.Fatal(err)
	}
	return answer
}

func usual(board, skill [][]int) (answer int) {
	n, m := len(board), len(board[0])
	diff := make([][]int, n+1)
	for r := range diff {
		diff[r] = make([]int, m+1)
	}
	for _, s := range skill {
		r1, c1, r2, c2, degree := s[1], s[2], s[3], s[4], s[5]
		if s[0] == 1 {
			degree = -degree
		}
		diff[r1][c1] += degree
		diff[r1][c2+1] -= degree
		diff[r2+1][c1] -= degree
		diff[r2+1][c2+1] += degree
	}
	for r := range n {
		for c := 1; c < m; c++ {
			diff[r][c] += diff[r][c-1]
		}
	}
	for c := range m {
		for r := 1; r < n; r++ {
			diff[r][c] += diff[r-1][c]
		}
	}
	for r := range n {
		for c := range m {
			if board[r][c]+diff[r][c] > 0 {
				answer++
			}
		}
	}
	return answer
}
