package figure

import (
	"fmt"
	"image"
	"math"

	"github.com/rectsum/rectsum/internal/read/source"
	"github.com/rectsum/rectsum/internal/remedy"
)

// Sizes in pixels.
const (
	margin     = 24
	gap        = 8
	tickLength = 6
	shortSide  = 96  // a thinner map is stretched to this
	maxCell    = 160 // a side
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

// layout is a figure on its way to a sheet.
type layout struct {
	figure *Figure
	style  style
	sheet  sheet
	slack  float64 // how much wider a viewer's font may be than ours

	size           image.Point // of each map
	photo          *image.RGBA // at that size
	xTicks, yTicks []tick
	xTitle, yTitle string
	barTitle       string
	barHeight      int
}

// panel is what differs between the panels.
type panel struct {
	heatmap  heatmap
	name     string
	lines    []string // of the name
	count    string
	barTicks []tick
}

// layOut places everything. If fontOnly is set, it uses no text that the font lacks.
func (f *Figure) layOut(fontOnly bool) (*sheet, error) {
	l := &layout{figure: f, style: f.style(), slack: 1}
	if !fontOnly {
		l.slack = 1.15
	}
	tiles := l.fitMap()
	maps, err := f.heatmaps(tiles)
	if err != nil {
		return nil, err
	}
	isMean := tiles.X*tiles.Y < f.Bounds.Cells()
	l.chooseAxes(isMean)
	finest := 1 / float64(f.One)
	if isMean {
		finest = 0
	}
	title, panels := l.chooseTexts(fontOnly)
	for i := range panels {
		panels[i].heatmap = maps[i]
		ticks := maps[i].scale.ticks(max(3, l.barHeight/(3*l.style.text.size)), finest)
		panels[i].barTicks = spaced(ticks, l.barHeight, l.style.text.size)
	}
	l.arrange(title, panels)
	return &l.sheet, nil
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

func (l *layout) chooseAxes(isMean bool) {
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

	l.barTitle = f.Measure
	if isMean {
		l.barTitle = "mean " + l.barTitle
	}
	if f.Log {
		l.barTitle += " (log)"
	}
	l.barHeight = max(l.size.Y, text.width(l.barTitle), text.width(l.yTitle), 7*text.size)
}

// chooseTexts replaces those that cannot be drawn, with a note.
func (l *layout) chooseTexts(fontOnly bool) (title string, panels []panel) {
	f := l.figure
	var lacking []string
	choose := func(texts ...string) string {
		for i, text := range texts {
			if printable := source.Printable(text); !fontOnly || canDraw(printable) {
				return printable
			}
			if i == 0 {
				lacking = append(lacking, source.Quote(text))
			}
		}
		return ""
	}
	title = choose(f.Titles...)
	for _, p := range f.Panels {
		panels = append(panels, panel{name: choose(p.Name, p.Fallback), count: p.Count})
	}
	if lacking != nil {
		err := fmt.Errorf("the font of PNG figures cannot draw %s, so other text stands in", source.List(lacking, 3))
		f.Note(remedy.WriteSVG.For(err))
	}
	return title, panels
}

// arrange puts the panels in rows under the title. Only the outer ones have their axes labelled.
func (l *layout) arrange(title string, panels []panel) {
	s, text := l.style, l.style.text
	barLabels := 0
	for _, p := range panels {
		barLabels = max(barLabels, text.widest(p.barTicks))
	}
	barOffset := l.size.X + max(2*gap, text.widest(l.xTicks)/2)
	width := barOffset + s.barWidth + tickLength + gap + barLabels + gap + text.lineHeight()
	heading := 0
	for i, p := range panels {
		if p.count != "" {
			panels[i].lines = s.name.wrap(p.name, int(float64(width)/l.slack), 2)
			heading = max(heading, len(panels[i].lines)*s.name.lineHeight()+text.lineHeight()+gap)
		}
	}
	height := max(l.barHeight, l.size.Y+tickLength)
	xLabels := max(0, l.size.Y+tickLength+gap+2*text.lineHeight()-height)
	pitch := image.Pt(width+4*gap, heading+height+3*gap)
	cols := columnsFor(len(panels), pitch)
	rows := (len(panels) + cols - 1) / cols

	left := margin + text.lineHeight() + gap + text.widest(l.yTicks) + gap + tickLength
	l.sheet.size.X = max(left+cols*pitch.X-4*gap+margin, min(left+s.title.width(title)*6/5+margin, 720))
	top := margin
	for i, line := range s.title.wrap(title, int(float64(l.sheet.size.X-left-margin)/l.slack), 3) {
		l.sheet.write(s.title, line, image.Pt(left, top+s.title.lineHeight()/2), 0).setWhole(title, i)
		top += s.title.lineHeight()
	}
	top += 2 * gap
	l.sheet.size.Y = top + max(rows, 1)*pitch.Y - 3*gap + xLabels + margin
	for i, p := range panels {
		corner := image.Pt(left+i%cols*pitch.X, top+i/cols*pitch.Y+heading)
		plot := image.Rectangle{corner, corner.Add(l.size)}
		picture := p.heatmap.picture(l.size)
		p.heatmap.outlineSpecks(picture)
		l.sheet.frame(plot, blend(picture, l.photo))
		l.addHeading(p, corner)
		l.addAxes(plot, i+cols >= len(panels), i%cols == 0)
		l.addBar(p, image.Rect(0, 0, s.barWidth, l.barHeight).Add(corner).Add(image.Pt(barOffset, 0)), barLabels)
	}
}

// columnsFor makes the figure a little wider than tall, with as few gaps in the last row as can be.
func columnsFor(panels int, pitch image.Point) int {
	best, bestCost := 1, math.Inf(1)
	for cols := 1; cols <= panels; cols++ {
		rows := (panels + cols - 1) / cols
		shape := float64(cols*pitch.X) / float64(rows*pitch.Y)
		cost := math.Abs(math.Log(shape/1.5)) + 3*float64(rows*cols-panels)/float64(panels)
		if cost < bestCost {
			best, bestCost = cols, cost
		}
	}
	return best
}

// addHeading writes upwards from the map's corner.
func (l *layout) addHeading(p panel, corner image.Point) {
	if p.count == "" {
		return
	}
	text, name := l.style.text, l.style.name
	top := corner.Y - gap - text.lineHeight() - len(p.lines)*name.lineHeight()
	for i, line := range p.lines {
		l.sheet.write(name, line, image.Pt(corner.X, top+name.lineHeight()/2), 0).setWhole(p.name, i)
		top += name.lineHeight()
	}
	l.sheet.write(text, p.count, image.Pt(corner.X, top+text.lineHeight()/2), 0).isFaint = true
}

func (l *layout) addAxes(plot image.Rectangle, labelsAcross, labelsDown bool) {
	text, middle := l.style.text, plot.Min.Add(plot.Max).Div(2)
	below := plot.Max.Y + tickLength + gap/2 + text.lineHeight()/2
	for _, k := range l.xTicks {
		x := along(plot.Min.X, plot.Max.X, k.at)
		l.sheet.rule(image.Rect(x, plot.Max.Y, x+1, plot.Max.Y+tickLength))
		if labelsAcross {
			l.sheet.write(text, k.label, image.Pt(x, below), 0.5)
		}
	}
	beside := plot.Min.X - tickLength - gap
	for _, k := range l.yTicks {
		y := along(plot.Min.Y, plot.Max.Y, k.at)
		l.sheet.rule(image.Rect(plot.Min.X-tickLength, y, plot.Min.X, y+1))
		if labelsDown {
			l.sheet.write(text, k.label, image.Pt(beside, y), 1)
		}
	}
	if labelsAcross {
		l.sheet.write(text, l.xTitle, image.Pt(middle.X, below+text.lineHeight()), 0.5)
	}
	if labelsDown {
		l.sheet.write(text, l.yTitle, image.Pt(margin+text.lineHeight()/2, middle.Y), 0.5).isUpright = true
	}
}

func (l *layout) addBar(p panel, bar image.Rectangle, labelWidth int) {
	s, text := &p.heatmap.scale, l.style.text
	picture := image.NewPaletted(image.Rectangle{Max: bar.Size()}, s.palette())
	zeroAt := along(0, bar.Dy(), 1-s.fraction(0))
	for y := range bar.Dy() {
		fraction := float64(y) / float64(bar.Dy()-1)
		index := s.warpedIndex(max(s.warpedLeast, s.warpedGreatest-(s.warpedGreatest-s.warpedLeast)*fraction))
		if s.least <= 0 && s.greatest >= 0 && max(y-zeroAt, zeroAt-y) <= 5 {
			index = zeroIndex // one value, but it needs to be seen
		}
		for x := range bar.Dx() {
			picture.SetColorIndex(x, y, index)
		}
	}
	l.sheet.frame(bar, picture)
	labels := bar.Max.X + tickLength + gap
	for _, k := range p.barTicks {
		y := along(bar.Min.Y, bar.Max.Y, 1-k.at)
		l.sheet.rule(image.Rect(bar.Max.X, y, bar.Max.X+tickLength, y+1))
		l.sheet.write(text, k.label, image.Pt(labels, y), 0)
	}
	at := image.Pt(labels+labelWidth+gap+text.lineHeight()/2, (bar.Min.Y+bar.Max.Y)/2)
	l.sheet.write(text, l.barTitle, at, 0.5).isUpright = true
}

// along returns the pixel at a fraction of the way from start to end. The ends
// fall on the frame.
func along(start, end int, fraction float64) int {
	return start - 1 + int(math.Round(fraction*float64(end-start+1)))
}
