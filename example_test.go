package rectsum_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"log"
	"math"

	"github.com/rectsum/rectsum"
)

func ExampleSolve() {
	board := [][]int{{1, 2, 3}, {4, 5, 6}, {7, 8, 9}}
	skill := [][]int{{1, 1, 1, 2, 2, 4}, {1, 0, 0, 1, 1, 2}, {2, 2, 0, 2, 0, 100}}
	fmt.Println(rectsum.Solve(board, skill))
	// Output: 6 <nil>
}

func ExampleSkillError() {
	_, err := rectsum.Solve([][]int{{5, 5}}, [][]int{{1, 0, 0, 0, 1, 3}, {1, 0, 0, 0, 2, 3}})
	if bad, ok := errors.AsType[*rectsum.SkillError](err); ok {
		fmt.Println(bad.Index, errors.Is(err, rectsum.ErrInvalid))
	}
	fmt.Println(err)
	// Output:
	// 1 true
	// skill[1]: invalid argument: c2 is 2, off the grid, whose last column is 1
}

func ExampleGrid_EachRow() {
	g, err := rectsum.FromMatrix([][]int{{1, 1, 1}, {1, 1, 1}})
	if err != nil {
		log.Fatal(err)
	}
	// Only the part inside the grid counts.
	if err := g.Add(rectsum.Rect{Top: -5, Left: 1, Bottom: 1, Right: 9}, -4); err != nil {
		log.Fatal(err)
	}
	err = g.EachRow(context.Background(), func(row int, cells []int64) error {
		_, err := fmt.Println(row, cells)
		return err
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// 0 [1 -3 -3]
	// 1 [1 1 1]
}

// A grid of 10¹⁸ cells costs no more than its rectangles.
func ExampleGrid_Count() {
	g, err := rectsum.New(rectsum.Rect{Bottom: 1e9, Right: 1e9})
	if err != nil {
		log.Fatal(err)
	}
	for _, r := range []rectsum.Rect{{Bottom: 6e8, Right: 6e8}, {Top: 4e8, Left: 4e8, Bottom: 1e9, Right: 1e9}} {
		if err := g.Add(r, 1); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(g.Count(context.Background(), 1, math.MaxInt64)) // the union
	fmt.Println(g.Count(context.Background(), 2, 2))             // the overlap
	// Output:
	// 680000000000000000 <nil>
	// 40000000000000000 <nil>
}

func ExampleGrid_Stats() {
	g, err := rectsum.NewFilled(rectsum.Rect{Top: -1e9, Left: -1e9, Bottom: 1e9, Right: 1e9}, 5)
	if err != nil {
		log.Fatal(err)
	}
	if err := g.Add(rectsum.Rect{Top: -3, Left: -7, Bottom: 0, Right: 0}, 1); err != nil {
		log.Fatal(err)
	}
	s, err := g.Stats(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%+v\n", s)
	// Output: {Min:5 Max:6 MaxRow:-3 MaxCol:-7 Sum:+20000000000000000021}
}

// Sums are exact at any size.
func ExampleGrid_Sums() {
	g, err := rectsum.NewFilled(rectsum.Rect{Bottom: 1e9, Right: 1e9}, 100)
	if err != nil {
		log.Fatal(err)
	}
	if err := g.Add(rectsum.Rect{Bottom: 2, Right: 2}, -1); err != nil {
		log.Fatal(err)
	}
	fmt.Println(g.Sums(context.Background(), []rectsum.Rect{g.Bounds(), {Top: 1, Left: -5, Bottom: 2, Right: 3}}))
	// Output: [99999999999999999996 298] <nil>
}

// One sum is cheap, so a program can ask before each Add.
func ExampleGrid_Sums_betweenAdds() {
	const rooms, quarterHours = 500, 35_040
	booked, err := rectsum.New(rectsum.Rect{Bottom: rooms, Right: quarterHours})
	if err != nil {
		log.Fatal(err)
	}
	for _, wanted := range []rectsum.Rect{{Bottom: 2, Right: 8}, {Top: 1, Left: 6, Bottom: 3, Right: 9}, {Top: 2, Bottom: 3, Right: 8}} {
		taken, err := booked.Sums(context.Background(), []rectsum.Rect{wanted})
		if err != nil {
			log.Fatal(err)
		}
		if taken[0].Sign() > 0 {
			fmt.Println("refused, as", taken[0], "slots are taken")
			continue
		}
		if err := booked.Add(wanted, 1); err != nil {
			log.Fatal(err)
		}
		fmt.Println("booked")
	}
	// Output:
	// booked
	// refused, as 2 slots are taken
	// booked
}

func ExampleGrid_Table() {
	g, err := rectsum.FromMatrix([][]int{{1, 2, 3}, {4, 5, 6}})
	if err != nil {
		log.Fatal(err)
	}
	table, err := g.Table(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	// The table is a snapshot.
	if err := g.Add(g.Bounds(), 100); err != nil {
		log.Fatal(err)
	}
	fmt.Println(table.Sum(g.Bounds()))
	// Output: 21
}

func ExampleTable_At() {
	g, _ := rectsum.FromMatrix([][]int{{1, 2, 3}, {4, 5, 6}})
	table, _ := g.Table(context.Background())
	fmt.Println(table.At(1, 2), table.At(2, 0))
	// Output: 6 0
}

func ExampleTable_Sum() {
	g, _ := rectsum.FromMatrix([][]int{{1, 2, 3}, {4, 5, 6}})
	table, _ := g.Table(context.Background())
	fmt.Println(table.Sum(rectsum.Rect{Top: 0, Left: 1, Bottom: 9, Right: 9}))
	// Output: 16
}

func ExampleRectOf() {
	frame := image.NewGray(image.Rect(0, 0, 640, 360))
	fmt.Printf("%+v\n", rectsum.RectOf(frame.Bounds()))
	// Output: {Top:0 Left:0 Bottom:360 Right:640}
}
