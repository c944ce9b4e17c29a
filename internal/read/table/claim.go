package table

import (
	"bytes"
	"errors"
	"fmt"
	"hash/maphash"
	"slices"

	"github.com/rectsum/rectsum/internal/base/decimal"
	"github.com/rectsum/rectsum/internal/base/phrase"
	"github.com/rectsum/rectsum/internal/base/remedy"
	"github.com/rectsum/rectsum/internal/base/source"
	"github.com/rectsum/rectsum/internal/boxes"
	"github.com/rectsum/rectsum/internal/boxes/photo"
	"github.com/rectsum/rectsum/internal/read/dataset"
	"github.com/rectsum/rectsum/internal/read/dataset/choose"
	"github.com/rectsum/rectsum/internal/read/files"
	"github.com/rectsum/rectsum/internal/read/roles"
)

const formatName, motName, textExtension = "table", "mot", ".txt"

// Format is the claim of tables to the files of a data set.
var Format = &dataset.Format{
	Name: formatName, Title: "table", Wanted: "tables of boxes", MaxBytes: dataset.MaxPartBytes,
	Claims: claims,
	Examine: func(r *files.Reader, f files.File, o *dataset.Options) dataset.Finding {
		return examine(r, f, o).Finding
	},
	Divide: divide,
	Read:   Read,
}

// MOTFormat is that of MOT's files, which are looked for only if the user says so.
var MOTFormat = &dataset.Format{
	Name: motName, Title: "MOT", MaxBytes: dataset.MaxPartBytes,
	Claims:  func(name string, o *dataset.Options) bool { return o.From == motName && claims(name, o) },
	Examine: Format.Examine, Divide: divide, Read: ReadMOT,
}

func claims(name string, o *dataset.Options) bool {
	extension := files.Extension(name)
	isAskedFor := o.From == formatName || o.From == motName
	return extension == ".csv" || extension == ".tsv" || (extension == textExtension && isAskedFor)
}

// finding is what the head of a table shows.
type finding struct {
	dataset.Finding
	roles   []roles.Role
	isEmpty bool // and so has nothing to read

	width     int
	columns   uint64 // a bit for each of the first 64: those of the rectangle, or in a lookalike those with numbers
	firstRows uint64
}

func divide(p *dataset.Plan, claimed []files.Folder) error {
	all := dataset.Each(claimed)
	findings := make([]finding, len(all))
	p.InParallel(len(all), func(r *files.Reader, i int) { findings[i] = examine(r, all[i], &p.Options) })
	lookalikes := map[string][]int{} // by folder
	for i, found := range findings {
		if found.Evidence == dataset.Lookalike {
			lookalikes[all[i].Folder] = append(lookalikes[all[i].Folder], i)
		}
	}
	for i, found := range findings {
		switch {
		case found.isEmpty:
			p.PassOver(all[i], dataset.Finding{Evidence: dataset.Blank})
		case found.Evidence < dataset.Blank:
			p.PassOver(all[i], found.Finding)
		default:
			part := p.AddFile(all[i])
			part.MayHaveScores = slices.Contains(found.roles, roles.Score)
			part.NamesNoImages = !slices.Contains(found.roles, roles.Image) && p.Format.Name != motName
			part.FirstRows = found.firstRows
			beside := lookalikes[all[i].Folder]
			if j := slices.IndexFunc(beside, func(j int) bool { return findings[j].continues(&found) }); j >= 0 {
				const alike = "it has numbers in the same columns as %s, but no header that names them"
				err := source.Errorf(p.Tree.NameOf(all[beside[j]].Path()), alike, part.Name)
				part.Lookalike = remedy.UseRoles.Like(roles.Spell(found.roles), err)
			}
		}
	}
	return nil
}

// continues reports whether a lookalike may hold more rows of a table that is read.
func (f *finding) continues(read *finding) bool {
	return f.width == read.width && read.columns != 0 && f.columns&read.columns == read.columns
}

func examine(r *files.Reader, f files.File, o *dataset.Options) (found finding) {
	isText := files.Extension(f.Name) == textExtension
	err := r.Open(f, source.Config{}, func(in *source.Input) error {
		start, err := in.Peek(headBytes)
		if err != nil {
			return err
		}
		if len(start) < headBytes && len(bytes.TrimSpace(start)) == 0 {
			found.isEmpty = true
			return nil
		}
		found = examineHead(in, o.Fields, isText, o.From == motName)
		return nil
	})
	// An empty text file is an image with nothing in it. Reading any other will give the error.
	if err != nil || (found.isEmpty && isText) {
		found.Evidence = dataset.Blank
	}
	return found
}

func examineHead(in *source.Input, fields roles.Fields, isText, isMOT bool) (found finding) {
	found.Evidence = dataset.Foreign
	h, err := readHead(in, fields, true)
	if err != nil {
		found.Why = err
		return found
	}
	l := findLayout(h, fields)
	found.roles = fields.OverHeader(l.header)
	if fields.ByPosition() {
		found.roles = fields.Roles
	}
	found.width = l.width
	isClaimed := l.isClaimed(fields) || (isMOT && l.first != nil && l.isLikeMOT())
	switch {
	case isClaimed && l.first == nil:
		found.Evidence = dataset.Blank
	case isClaimed:
		found.Evidence = dataset.Labels
		found.columns, found.firstRows = l.rectangleColumns(fields, found.roles)
		if slices.ContainsFunc(l.rows, line.hasFourNumbers) {
			found.Evidence = dataset.Proof
		}
	case slices.ContainsFunc(l.rows, line.hasFourNumbers):
		found.Evidence, found.Why = dataset.Lookalike, l.whyUnclaimed(fields, isText)
		for column := range min(l.width, 64) {
			if l.holdsOnly(column, func(text string) bool { return text == "" || numbersIn([]byte(text)) > 0 }) {
				found.columns |= 1 << column
			}
		}
	default:
		found.Why = errors.New("it has no rows with four numbers")
		if len(h.lines) > 0 && slices.ContainsFunc(h.lines[len(h.lines)-1].names(), photo.IsName) {
			found.Evidence = dataset.SideFile // a list of images
		}
	}
	return found
}

// rectangleColumns returns a bit for each column of the rectangle, and a hash of the first rows if there are enough for a copy.
func (l *layout) rectangleColumns(fields roles.Fields, assigned []roles.Role) (columns, firstRows uint64) {
	c, found := fields.Find(assigned)
	if !found {
		return 0, 0
	}
	for _, role := range c.Rectangle.Roles {
		columns |= 1 << c.Index[role]
	}
	t, rows := table{columns: c, width: l.width, positions: decimal.ToPlaces(boxes.Places)}, 0
	for i := 0; i < len(l.rows) && len(l.rows) >= choose.RowsToBeACopy; i++ {
		if l.rows[i].comment {
			continue
		}
		numbers, _ := t.rectangleOf(&l.rows[i].record)
		firstRows += maphash.Comparable(hashSeed, numbers)
		if rows++; rows == choose.RowsToBeACopy {
			return columns, firstRows
		}
	}
	return columns, 0
}

var hashSeed = maphash.MakeSeed()

// isClaimed reports whether the header gives a shape, or the table has the width or the names that the fields give.
func (l *layout) isClaimed(fields roles.Fields) bool {
	lacks := func(name string) bool { return roles.IndexOfName(l.header, name) < 0 }
	switch {
	case !fields.IsSet():
		return fields.Knows(l.header)
	case roles.Fields{}.Knows(l.header):
		return true
	case fields.ByPosition():
		return l.first != nil && (l.width == len(fields.Roles) || l.first.filled() == len(fields.Roles))
	}
	return !slices.ContainsFunc(fields.Names, lacks)
}

func (l line) hasFourNumbers() bool {
	numbers := 0
	for i := range min(len(l.fields), sampleFields) {
		numbers += numbersIn(l.trimmed(i))
	}
	return numbers >= 4
}

func (l *layout) whyUnclaimed(fields roles.Fields, isText bool) error {
	if fields.ByPosition() {
		err := fmt.Errorf("it has %s, and there are roles for %d", phrase.Count(l.width, "column"), len(fields.Roles))
		return remedy.AlignRoles.For(err)
	}
	if l.header != nil || fields.IsSet() {
		_, err := l.findColumns(fields, false)
		return err
	}
	if l.isLikeMOT() {
		err := errors.New("its rows look like MOT's")
		return remedy.NameFormat.Like(motName, err)
	}
	err := errors.New("it has no header")
	if !isText || l.recognise() != nil {
		return l.askForRoles(err, fields)
	}
	return roles.OfferTable(err, roles.Suggest(l.sample()))
}
