package check

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"github.com/rectsum/rectsum/internal/grid/geom"
	"github.com/rectsum/rectsum/internal/grid/skill"
	"github.com/rectsum/rectsum/internal/teach/page"
	"github.com/rectsum/rectsum/internal/teach/textbook"
)

// Problem is a board and its skills. All but probes stay within the judge's ranges.
type Problem struct {
	Board  textbook.Matrix
	Skills []geom.Patch
}

func (p Problem) rows() int { return len(p.Board) }
func (p Problem) cols() int { return len(p.Board[0]) }

// isSmall reports whether the problem has the size of one of the judge's tests of accuracy.
func (p Problem) isSmall() bool { return max(p.rows(), p.cols(), len(p.Skills)) <= 100 }

// FitsAPage reports whether the problem can be shown, and explained.
func (p Problem) FitsAPage() bool { return page.Fits(p.rows(), p.cols(), len(p.Skills)) }

// size orders problems by how hard they are to take in.
func (p Problem) size() int { return p.rows()*p.cols() + 3*len(p.Skills) }

func (p Problem) clone() Problem {
	board := textbook.NewMatrix(p.rows(), p.cols())
	textbook.Add(board, p.Board)
	return Problem{board, slices.Clone(p.Skills)}
}

// final returns the board after the skills.
func (p Problem) final() textbook.Matrix {
	board := p.clone().Board
	textbook.TwoPass(board, p.Skills)
	return board
}

// changes returns what the skills add to each cell.
func (p Problem) changes() textbook.Matrix {
	return Problem{textbook.NewMatrix(p.rows(), p.cols()), p.Skills}.final()
}

func (p Problem) answer() int64 { return int64(textbook.Standing(p.final())) }

func (p Problem) transposed() Problem {
	turned := Problem{Board: textbook.NewMatrix(p.cols(), p.rows())}
	for r, row := range p.Board {
		for c, cell := range row {
			turned.Board[c][r] = cell
		}
	}
	for _, s := range p.Skills {
		s.Top, s.Left, s.Bottom, s.Right = s.Left, s.Top, s.Right, s.Bottom
		turned.Skills = append(turned.Skills, s)
	}
	return turned
}

func filled(rows, cols int, cell func() int64) textbook.Matrix {
	board := textbook.NewMatrix(rows, cols)
	for _, row := range board {
		for c := range row {
			row[c] = cell()
		}
	}
	return board
}

// SkillRows returns the skills as the judge writes them.
func (p Problem) SkillRows() textbook.Matrix {
	rows := textbook.NewMatrix(len(p.Skills), len(skill.Fields))
	for i, s := range p.Skills {
		kind, degree := int64(skill.Heal), s.Value
		if s.Value < 0 {
			kind, degree = skill.Attack, -s.Value
		}
		copy(rows[i], []int64{kind, int64(s.Top), int64(s.Left), int64(s.Bottom - 1), int64(s.Right - 1), degree})
	}
	return rows
}

// Lines returns N, M and K, the board and the skills, as a solution gets them.
func (p Problem) Lines() []byte {
	const usualBytes = len("999 ")
	text := make([]byte, 0, usualBytes*(3+p.rows()*p.cols()+len(p.Skills)*len(skill.Fields)))
	sizes := textbook.Matrix{{int64(p.rows()), int64(p.cols()), int64(len(p.Skills))}}
	text = appendRows(text, sizes)
	text = appendRows(text, p.Board)
	return appendRows(text, p.SkillRows())
}

func appendRows(text []byte, rows textbook.Matrix) []byte {
	for _, row := range rows {
		for _, number := range row {
			text = append(strconv.AppendInt(text, number, 10), ' ')
		}
		text[len(text)-1] = '\n'
	}
	return text
}

// JSON returns the problem as the other commands read it.
func (p Problem) JSON() []byte {
	return fmt.Appendf(nil, `{"board":%s,"skill":%s}`+"\n", literal(p.Board), literal(p.SkillRows()))
}

// Case is a problem as the judge's box for a test of one's own takes it.
type Case struct {
	Board  string `json:"board"`
	Skill  string `json:"skill"`
	Answer int64  `json:"answer"`
}

func (p Problem) Case() Case { return Case{literal(p.Board), literal(p.SkillRows()), p.answer()} }

func literal(m textbook.Matrix) string {
	text, _ := json.Marshal(m) // numbers cannot fail
	return string(text)
}
