package figure

import (
	"image"
	"math"
)

// heatmap is the tiles of one panel.
type heatmap struct {
	values []float64
	tiles  image.Point
	scale  *scale // which others may share
}

func (f *Figure) heatmaps(tiles image.Point) ([]heatmap, error) {
	panels, err := f.Source(tiles.Y, tiles.X)
	if err != nil {
		return nil, err
	}
	maps := make([]heatmap, len(panels))
	scales := map[int]*scale{}
	for i, values := range panels {
		one, kind := float64(f.One), i
		if f.Percent {
			one, kind = one*float64(max(1, f.Panels[i].Boxes))/100, f.Panels[i].Kind
		}
		for j := 0; j < len(values) && one != 1; j++ {
			values[j] /= one
		}
		if scales[kind] == nil {
			scales[kind] = newScale()
		}
		scales[kind].cover(values, f.stepOf(one))
		maps[i] = heatmap{values, tiles, scales[kind]}
	}
	least, greatest := math.Inf(1), math.Inf(-1)
	for _, s := range scales {
		least, greatest = min(least, s.least), max(greatest, s.greatest)
	}
	for _, s := range scales {
		s.signed = least < 0 && greatest > 0 // so that a colour has one sign in every panel
		s.settle(f.Log, f.isAveraged(tiles))
	}
	return maps, nil
}

// stepOf returns the least difference between two cells, as shown, given the value that is shown as 1.
func (f *Figure) stepOf(one float64) float64 {
	if f.IsCount {
		return float64(f.One) / one
	}
	return 1 / one
}

func (f *Figure) isAveraged(tiles image.Point) bool { return tiles.X*tiles.Y < f.Bounds.Cells() }

// picture returns the heatmap at a size that is no less than its tiles'.
func (m *heatmap) picture(size image.Point) *image.Paletted {
	picture := image.NewPaletted(image.Rectangle{Max: size}, m.scale.palette())
	tileOf := make([]int, size.X)
	for x := range tileOf {
		tileOf[x] = (2*x + 1) * m.tiles.X / (2 * size.X)
	}
	indices, indexed := make([]uint8, m.tiles.X), -1
	for y := range size.Y {
		if row := (2*y + 1) * m.tiles.Y / (2 * size.Y); row != indexed {
			m.scale.index(indices, m.values[row*m.tiles.X:])
			indexed = row
		}
		pixels := picture.Pix[y*picture.Stride:][:size.X]
		for x, tile := range tileOf {
			pixels[x] = indices[tile]
		}
	}
	return picture
}

// outlineSpecks draws a square around each tile that is not 0, if they are so few and
// so small that a reader would miss them.
func (m *heatmap) outlineSpecks(picture *image.Paletted) {
	const mostSpecks, speckSize, reach = 16, 4, 10
	size := picture.Rect.Size()
	var specks []image.Point
	for i := 0; i < len(m.values) && len(specks) <= mostSpecks; i++ {
		if m.values[i] != 0 {
			specks = append(specks, image.Pt(i%m.tiles.X*size.X/m.tiles.X, i/m.tiles.X*size.Y/m.tiles.Y))
		}
	}
	if len(specks) > mostSpecks || size.X > speckSize*m.tiles.X || size.Y > speckSize*m.tiles.Y {
		return
	}
	for _, speck := range specks {
		for along := -reach; along <= reach; along++ {
			for _, offset := range [...]image.Point{{along, -reach}, {along, reach}, {-reach, along}, {reach, along}} {
				if at := speck.Add(offset); picture.ColorIndexAt(at.X, at.Y) == zeroIndex {
					picture.SetColorIndex(at.X, at.Y, inkIndex)
				}
			}
		}
	}
}
