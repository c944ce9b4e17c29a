package figure

import (
	"image"
)

// Sizes in pixels.
const (
	margin     = 24
	gap        = 8
	tickLength = 6
	shortSide  = 96  // a thinner map is stretched to this
	maxCell    = 160 // a side
	zeroReach  = 5   // of the colour of 0 on a bar
	// narrowestName is the width that a panel's name may take, however thin its map.
	narrowestName = 240
)

// style is the sizes that depend on the number of panels.
type style struct {
	longSide, barWidth int
	text, name, title  *face
}

func (f *Figure) style() style {
	switch panels := len(f.Panels); {
	case panels <= 1 && f.Photo != nil && max(f.Photo.Bounds().Dx(), f.Photo.Bounds().Dy()) > 1400:
		return style{1024, 36, newFace(32), newFace(38), newFace(44)} // for a photo of up to twice that side
	case panels <= 1:
		return style{1024, 24, newFace(20), newFace(24), newFace(28)}
	case panels <= 3:
		return style{512, 18, newFace(20), newFace(26), newFace(32)}
	case panels <= 9:
		return style{512, 18, newFace(25), newFace(32), newFace(42)}
	}
	return style{256, 12, newFace(18), newFace(24), newFace(40)}
}

// layout is a figure on its way to a drawing.
type layout struct {
	figure  *Figure
	style   style
	drawing *drawing

	size           image.Point // of each map
	photo          *image.RGBA // at that size
	xTicks, yTicks []tick
	xTitle, yTitle string
	caption        string // of the colours
}

// panel is what differs between the panels.
type panel struct {
	heatmap  heatmap
	names    []string
	lines    []string // of the heading
	count    string
	barTicks []tick
}

// layOut places everything. If fontOnly is set, it uses no text that the font lacks.
func (f *Figure) layOut(fontOnly bool) (*drawing, error) {
	l := &layout{figure: f, style: f.style(), drawing: newDrawing(fontOnly)}
	tiles := l.fitMap()
	maps, err := f.heatmaps(tiles)
	if err != nil {
		return nil, err
	}
	l.chooseAxes()
	l.caption = f.caption(tiles)
	title, panels := l.chooseTexts(fontOnly)
	for i := range panels {
		panels[i].heatmap = maps[i]
		panels[i].barTicks = l.barTicks(maps[i].scale)
	}
	l.arrange(title, panels)
	return l.drawing, nil
}

func (f *Figure) caption(tiles image.Point) string {
	caption := f.Measure
	if f.isAveraged(tiles) {
		caption += ", averaged over neighbouring cells"
	}
	if f.Log {
		caption += " (log scale)"
	}
	return caption
}

func (l *layout) barTicks(s *scale) []tick {
	if !l.figure.Percent {
		return s.ticksFor(l.size.Y, l.style.text.size, s.step)
	}
	ticks := s.ticksFor(l.size.Y, l.style.text.size, 0)
	for i := range ticks {
		ticks[i].label += "%"
	}
	return ticks
}

// fitMap settles the size of a map and returns its tiles.
func (l *layout) fitMap() (tiles image.Point) {
	f, long := l.figure, l.style.longSide
	cells := image.Pt(f.Bounds.Cols(), f.Bounds.Rows())
	if f.Photo == nil {
		longer := max(cells.X, cells.Y)
		if len(f.Panels) > 1 && 2*cells.X >= 5*cells.Y {
			long *= 2 // wide panels are stacked
		}
		tiles.X, l.size.X = fit(cells.X, longer, long)
		tiles.Y, l.size.Y = fit(cells.Y, longer, long)
		return tiles
	}
	photo := f.Photo.Bounds().Size()
	longer := max(photo.X, photo.Y)
	wanted := min(max(longer, long/2), 2*long)
	if len(f.Panels) > 1 {
		wanted = min(wanted, long*5/4)
	}
	l.size = image.Pt(max(shortSide, photo.X*wanted/longer), max(shortSide, photo.Y*wanted/longer))
	l.photo = resize(f.Photo, l.size)
	return image.Pt(min(cells.X, l.size.X), min(cells.Y, l.size.Y))
}

// fit enlarges the cells of one side by a whole factor, which keeps them crisp, or groups them.
func fit(cells, longer, longSide int) (tiles, pixels int) {
	tiles, perTile := cells, min(maxCell, longSide/longer)
	if longer > min(longSide*5/4, 1024) {
		tiles = (cells*longSide + longer/2) / longer
	}
	perTile = max(perTile, 1)
	if tiles*perTile < shortSide {
		tiles = min(cells, shortSide)
		perTile = (shortSide + tiles - 1) / tiles
	}
	return tiles, tiles * perTile
}

func (l *layout) chooseAxes() {
	f, text := l.figure, l.style.text
	across, down := min(l.size.X/(3*text.size), 8), min(l.size.Y/(3*text.size), 8)
	if e := f.Axes.Extent; e != nil {
		l.xTitle, l.yTitle = f.Axes.Across, f.Axes.Down
		l.xTicks, l.yTicks = extentTicks(e.Left, e.Right, across), extentTicks(e.Top, e.Bottom, down)
	} else {
		l.xTitle, l.yTitle = "column", "row"
		l.xTicks = cellTicks(f.Bounds.Left, f.Bounds.Cols(), across)
		l.yTicks = cellTicks(f.Bounds.Top, f.Bounds.Rows(), down)
	}
	l.xTicks = spaced(l.xTicks, l.size.X, text.widest(l.xTicks)+2*gap)
	l.yTicks = spaced(l.yTicks, l.size.Y, text.size)
}

func (l *layout) chooseTexts(fontOnly bool) (title string, panels []panel) {
	f := l.figure
	texts := textChoice{fontOnly: fontOnly}
	title = texts.choose(f.Titles...)
	for _, p := range f.Panels {
		var names []string
		for _, name := range p.Names {
			names = append(names, texts.choose(name.Text, name.Fallback))
		}
		panels = append(panels, panel{names: names, count: p.Count})
	}
	texts.note(f.Note)
	return title, panels
}
