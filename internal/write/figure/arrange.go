package figure

import (
	"cmp"
	"image"
	"math"
	"slices"
)

// slots is where the panels go.
type slots struct {
	cols, rows int
	pitch      image.Point
	heading    int // the height above each map
	barOffset  int // from a map's left edge
	size       image.Point
}

// arrange puts the panels in rows under the title. Only the outer ones have their axes labelled.
func (l *layout) arrange(title string, panels []panel) {
	s, text := l.style, l.style.text
	slots := l.makeSlots(panels)
	left := margin + text.lineHeight() + gap + text.widest(l.yTicks) + gap + tickLength
	// Beside the bar of one panel among several, the caption would look like the next one's axis.
	isBesideBar := len(panels) == 1 && l.widthOf(text, l.caption) <= l.size.Y
	right := margin
	if isBesideBar {
		right += gap + text.lineHeight()
	}
	const narrowSheet = 720
	l.sheet.size.X = max(left+slots.size.X+right, min(left+s.title.width(title)*6/5+margin, narrowSheet))
	top := l.addLines(s.title, title, image.Pt(left, margin))
	if !isBesideBar {
		top = l.addLines(text, "colour: "+l.caption, image.Pt(left, top+gap/2))
	}
	top += 2 * gap
	l.sheet.size.Y = top + slots.size.Y + margin
	for i, p := range panels {
		col := i % slots.cols
		corner := image.Pt(left+col*slots.pitch.X, top+i/slots.cols*slots.pitch.Y+slots.heading)
		plot := image.Rectangle{corner, corner.Add(l.size)}
		picture := p.heatmap.picture(l.size)
		p.heatmap.outlineSpecks(picture)
		l.sheet.frame(plot, blend(picture, l.photo))
		l.addHeading(p, corner)
		l.addAxes(plot, i+slots.cols >= len(panels), col == 0)
		isLastOfRow := col == slots.cols-1 || i == len(panels)-1
		if isLastOfRow || panels[i+1].heatmap.scale != p.heatmap.scale {
			l.addBar(p, image.Rect(0, 0, s.barWidth, l.size.Y).Add(corner).Add(image.Pt(slots.barOffset, 0)))
		}
	}
	if isBesideBar {
		at := image.Pt(left+slots.size.X+gap+text.lineHeight()/2, top+slots.heading+l.size.Y/2)
		l.sheet.write(text, l.caption, at, 0.5).isUpright = true
	}
}

// widthOf allows for a viewer's font.
func (l *layout) widthOf(f *face, text string) int { return int(float64(f.width(text)) * l.slack) }

// makeSlots also breaks the panels' names into lines.
func (l *layout) makeSlots(panels []panel) (s slots) {
	text := l.style.text
	barLabels := 0
	for _, p := range panels {
		barLabels = max(barLabels, int(float64(text.widest(p.barTicks))*l.slack))
	}
	s.barOffset = l.size.X + max(2*gap, text.widest(l.xTicks)/2)
	withBar := s.barOffset + l.style.barWidth + tickLength + gap + barLabels
	width := withBar
	if l.rowsShareScales(panels) {
		width = s.barOffset
	}
	for i, p := range panels {
		if p.count != "" {
			width = max(width, l.widthOf(text, p.count))
			panels[i].lines = l.style.name.wrap(p.name, int(float64(max(width, narrowestName))/l.slack), 2)
			s.heading = max(s.heading, len(panels[i].lines)*l.style.name.lineHeight()+text.lineHeight()+gap)
			width = max(width, min(narrowestName, l.widthOf(l.style.name, p.name)))
		}
	}
	height := max(l.size.Y+tickLength, text.width(l.yTitle))
	s.pitch = image.Pt(width+4*gap, s.heading+height+3*gap)
	s.cols = cmp.Or(l.figure.Across, columnsFor(len(panels), s.pitch))
	s.rows = (len(panels) + s.cols - 1) / s.cols
	xLabels := tickLength + gap + 2*text.lineHeight()
	s.size.X = (s.cols-1)*s.pitch.X + max(width, withBar)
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

// addLines writes downwards from a corner, as wide as the sheet allows, and returns where it ends.
func (l *layout) addLines(f *face, text string, corner image.Point) (bottom int) {
	const mostLines = 3
	room := int(float64(l.sheet.size.X-corner.X-margin) / l.slack)
	for i, line := range f.wrap(text, room, mostLines) {
		l.sheet.write(f, line, corner.Add(image.Pt(0, f.lineHeight()/2)), 0).setWhole(text, i)
		corner.Y += f.lineHeight()
	}
	return corner.Y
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
	l.sheet.frame(bar, picture)
	labels := bar.Max.X + tickLength + gap
	for _, k := range p.barTicks {
		y := along(bar.Min.Y, bar.Max.Y, 1-k.at)
		l.sheet.rule(image.Rect(bar.Max.X, y, bar.Max.X+tickLength, y+1))
		l.sheet.write(text, k.label, image.Pt(labels, y), 0)
	}
}

// along returns the pixel at a fraction of the way from start to end. The ends
// fall on the frame.
func along(start, end int, fraction float64) int {
	return start - 1 + int(math.Round(fraction*float64(end-start+1)))
}
