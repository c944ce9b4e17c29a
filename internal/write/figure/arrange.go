package figure

import (
	"cmp"
	"image"
	"math"
	"slices"
	"strings"
)

// slots is where the panels go. The rows of pairs may stand in several blocks, side by side.
type slots struct {
	cols, rows int // of a block
	blocks     int
	pitch      image.Point
	blockPitch int
	heading    int // the height above each map
	barOffset  int // from a map's left edge
	size       image.Point
}

// cornerOf returns that of a panel's map, from the corner of all.
func (s *slots) cornerOf(panel int) image.Point {
	row, col := panel/s.cols, panel%s.cols
	return image.Pt(row/s.rows*s.blockPitch+col*s.pitch.X, row%s.rows*s.pitch.Y+s.heading)
}

// arrange puts the panels in rows under the title. Only the outer ones of a block have their axes labelled.
func (l *layout) arrange(title string, panels []panel) {
	s, text := l.style, l.style.text
	slots := l.makeSlots(panels)
	left := margin + l.yLabelsWidth()
	// Beside the bar of one panel among several, the caption would look like the next one's axis.
	isBesideBar := len(panels) == 1 && l.drawing.widthOf(text, l.caption) <= l.size.Y
	right := margin
	if isBesideBar {
		right += gap + text.lineHeight()
	}
	const narrowDrawing = 720
	l.drawing.size.X = max(left+slots.size.X+right, min(left+s.title.width(title)*6/5+margin, narrowDrawing))
	top := l.drawing.addLines(s.title, title, image.Pt(left, margin))
	if !isBesideBar {
		top = l.drawing.addLines(text, "colour: "+l.caption, image.Pt(left, top+gap/2))
	}
	top += 2 * gap
	l.drawing.size.Y = top + slots.size.Y + margin
	for i, p := range panels {
		col := i % slots.cols
		corner := slots.cornerOf(i).Add(image.Pt(left, top))
		plot := image.Rectangle{corner, corner.Add(l.size)}
		picture := p.heatmap.picture(l.size)
		p.heatmap.outlineSpecks(picture)
		l.drawing.frame(plot, blend(picture, l.photo))
		l.addHeading(p, corner)
		isLowest := i+slots.cols >= len(panels) || i/slots.cols%slots.rows == slots.rows-1
		l.addAxes(plot, isLowest, col == 0)
		isLastOfRow := col == slots.cols-1 || i == len(panels)-1
		if isLastOfRow || panels[i+1].heatmap.scale != p.heatmap.scale {
			l.addBar(p, image.Rect(0, 0, s.barWidth, l.size.Y).Add(corner).Add(image.Pt(slots.barOffset, 0)))
		}
	}
	if isBesideBar {
		at := image.Pt(left+slots.size.X+gap+text.lineHeight()/2, top+slots.heading+l.size.Y/2)
		l.drawing.write(text, l.caption, at, 0.5).isUpright = true
	}
}

// yLabelsWidth returns the room that the axis takes to the left of a map.
func (l *layout) yLabelsWidth() int {
	return l.style.text.lineHeight() + gap + l.style.text.widest(l.yTicks) + gap + tickLength
}

// headingLines breaks a panel's names into two lines at most. A long name of a pair never pushes out the other.
func (l *layout) headingLines(names []string, width int) (lines []string) {
	face, whole := l.style.name, strings.Join(names, nameSeparator)
	if len(names) < 2 || face.width(whole) <= width {
		return face.wrap(whole, width, 2)
	}
	for _, name := range names {
		lines = append(lines, face.shorten(name, width))
	}
	return lines
}

const nameSeparator = " / "

// makeSlots also breaks the panels' names into lines.
func (l *layout) makeSlots(panels []panel) (s slots) {
	text := l.style.text
	barLabels := 0
	for _, p := range panels {
		barLabels = max(barLabels, int(float64(text.widest(p.barTicks))*l.drawing.slack))
	}
	s.barOffset = l.size.X + max(2*gap, text.widest(l.xTicks)/2)
	withBar := s.barOffset + l.style.barWidth + tickLength + gap + barLabels
	width := withBar
	if l.rowsShareScales(panels) {
		width = s.barOffset
	}
	for i, p := range panels {
		if p.count != "" {
			width = max(width, l.drawing.widthOf(text, p.count))
			panels[i].lines = l.headingLines(p.names, l.drawing.roomIn(max(width, narrowestName)))
			s.heading = max(s.heading, len(panels[i].lines)*l.style.name.lineHeight()+text.lineHeight()+gap)
			width = max(width, min(narrowestName, l.drawing.widthOf(l.style.name, strings.Join(p.names, nameSeparator))))
		}
	}
	height := max(l.size.Y+tickLength, text.width(l.yTitle))
	s.pitch = image.Pt(width+4*gap, s.heading+height+3*gap)
	s.cols = cmp.Or(l.figure.Across, columnsFor(len(panels), s.pitch))
	blockWidth := (s.cols-1)*s.pitch.X + max(width, withBar)
	s.blockPitch = blockWidth + 4*gap + l.yLabelsWidth()
	allRows := (len(panels) + s.cols - 1) / s.cols
	s.blocks = 1
	if l.figure.Across > 0 {
		s.blocks = blocksFor(allRows, image.Pt(s.blockPitch, s.pitch.Y))
	}
	s.rows = (allRows + s.blocks - 1) / s.blocks
	xLabels := tickLength + gap + 2*text.lineHeight()
	s.size.X = (s.blocks-1)*s.blockPitch + blockWidth
	s.size.Y = (s.rows-1)*s.pitch.Y + s.heading + max(height, l.size.Y+xLabels)
	return s
}

// rowsShareScales reports whether each row needs only one bar, at its end.
func (l *layout) rowsShareScales(panels []panel) bool {
	for row := range slices.Chunk(panels, cmp.Or(l.figure.Across, len(panels))) {
		if slices.ContainsFunc(row, func(p panel) bool { return p.heatmap.scale != row[0].heatmap.scale }) {
			return false
		}
	}
	return true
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

// blocksFor returns the fewest blocks in which rows of some size are no taller than a page is for its width.
func blocksFor(rows int, row image.Point) int {
	const tallestPage = 1.5
	blocks := 1
	for blocks < rows && float64((rows+blocks-1)/blocks*row.Y) > tallestPage*float64(blocks*row.X) {
		blocks++
	}
	perBlock := (rows + blocks - 1) / blocks
	return (rows + perBlock - 1) / perBlock
}

// addHeading writes upwards from the map's corner.
func (l *layout) addHeading(p panel, corner image.Point) {
	if p.count == "" {
		return
	}
	text, name := l.style.text, l.style.name
	top := corner.Y - gap - text.lineHeight() - len(p.lines)*name.lineHeight()
	for i, line := range p.lines {
		l.drawing.write(name, line, image.Pt(corner.X, top+name.lineHeight()/2), 0).setWhole(strings.Join(p.names, nameSeparator), i)
		top += name.lineHeight()
	}
	l.drawing.write(text, p.count, image.Pt(corner.X, top+text.lineHeight()/2), 0).isFaint = true
}

func (l *layout) addAxes(plot image.Rectangle, labelsAcross, labelsDown bool) {
	text, middle := l.style.text, plot.Min.Add(plot.Max).Div(2)
	below := plot.Max.Y + tickLength + gap/2 + text.lineHeight()/2
	for _, k := range l.xTicks {
		x := along(plot.Min.X, plot.Max.X, k.at)
		l.drawing.rule(image.Rect(x, plot.Max.Y, x+1, plot.Max.Y+tickLength))
		if labelsAcross {
			l.drawing.write(text, k.label, image.Pt(x, below), 0.5)
		}
	}
	beside := plot.Min.X - tickLength - gap
	for _, k := range l.yTicks {
		y := along(plot.Min.Y, plot.Max.Y, k.at)
		l.drawing.rule(image.Rect(plot.Min.X-tickLength, y, plot.Min.X, y+1))
		if labelsDown {
			l.drawing.write(text, k.label, image.Pt(beside, y), 1)
		}
	}
	if labelsAcross {
		l.drawing.write(text, l.xTitle, image.Pt(middle.X, below+text.lineHeight()), 0.5)
	}
	if labelsDown {
		l.drawing.write(text, l.yTitle, image.Pt(plot.Min.X-l.yLabelsWidth()+text.lineHeight()/2, middle.Y), 0.5).isUpright = true
	}
}

func (l *layout) addBar(p panel, bar image.Rectangle) {
	s, text := p.heatmap.scale, l.style.text
	picture := image.NewPaletted(image.Rectangle{Max: bar.Size()}, s.palette())
	zeroAt := along(0, bar.Dy(), 1-s.fraction(0))
	hasZero := s.least <= 0 && s.greatest >= 0
	for y := range bar.Dy() {
		index := s.barIndex(1 - float64(y)/float64(bar.Dy()-1))
		if hasZero && max(y-zeroAt, zeroAt-y) <= zeroReach {
			index = zeroIndex // one value, but it needs to be seen
		}
		for x := range bar.Dx() {
			picture.SetColorIndex(x, y, index)
		}
	}
	l.drawing.frame(bar, picture)
	labels := bar.Max.X + tickLength + gap
	for _, k := range p.barTicks {
		y := along(bar.Min.Y, bar.Max.Y, 1-k.at)
		l.drawing.rule(image.Rect(bar.Max.X, y, bar.Max.X+tickLength, y+1))
		l.drawing.write(text, k.label, image.Pt(labels, y), 0)
	}
}

// along returns the pixel at a fraction of the way from start to end. The ends
// fall on the frame.
func along(start, end int, fraction float64) int {
	return start - 1 + int(math.Round(fraction*float64(end-start+1)))
}
