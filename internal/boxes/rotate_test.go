package boxes

import (
	"math"
	"math/cmplx"
	"testing"

	"pgregory.net/rapid"
)

func TestRotateGivesTheBoxAroundTheTurnedCorners(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		draw := func(name string, most int64) int64 { return rapid.Int64Range(0, most*Unit).Draw(t, name) }
		x, y, w, h, degrees := draw("x", 999), draw("y", 999), draw("w", 999), draw("h", 999), draw("angle", 720)-360*Unit
		centre, turn := complex(float64(x)+float64(w)/2, float64(y)+float64(h)/2), cmplx.Rect(1, float64(degrees)/Unit*math.Pi/180)
		want := [4]float64{math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)}
		for _, corner := range [][2]int64{{x, y}, {x + w, y}, {x, y + h}, {x + w, y + h}} {
			p := centre + (complex(float64(corner[0]), float64(corner[1]))-centre)*turn
			want = [4]float64{min(want[0], real(p)), min(want[1], imag(p)), max(want[2], real(p)), max(want[3], imag(p))}
		}
		corners, sized := Box{Numbers: [4]int64{x, y, x + w, y + h}}, Box{Numbers: [4]int64{x, y, w, h}, Shape: CornerSize}
		corners.Rotate(degrees)
		sized.Rotate(degrees)
		n := sized.Numbers
		for i, got := range corners.Numbers {
			if math.Abs(float64(got)-want[i]) > 1 || got != [4]int64{n[0], n[1], n[0] + n[2], n[1] + n[3]}[i] {
				t.Fatalf("got %v and %v, want %v", corners.Numbers, n, want)
			}
		}
	})
}
