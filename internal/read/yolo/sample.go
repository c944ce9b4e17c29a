package yolo

import (
	"github.com/rectsum/rectsum/internal/read/dataset"
	"github.com/rectsum/rectsum/internal/read/files"
	"github.com/rectsum/rectsum/internal/read/yolo/layout"
)

// takeSample reads the heads of a part's files, until their rows are enough to settle its layout.
func (p *part) takeSample(r *files.Reader, given *layout.Layout) {
	for i := 0; i < len(p.folder.Names) && !p.sample.IsFull(); i++ {
		name := p.folder.Names[i]
		head, _, err := r.Head(files.File{Folder: p.folder.Path, Name: name})
		evidence := dataset.Labels // reading it will give the error
		if err == nil {
			evidence = classify(name, head, given)
		}
		if evidence == dataset.Labels {
			p.sampleRows(head, given)
		}
		p.evidence = max(p.evidence, evidence)
	}
}

// sampleRows takes those of some whole lines. Rows that are bad in any layout are left for the reader to report.
func (p *part) sampleRows(text []byte, given *layout.Layout) {
	r := spareRows.Get().(*row)
	defer spareRows.Put(r)
	for r.start(text); !p.sample.IsFull() && r.next(); {
		numbers, ok := r.numbersAfterClass()
		if !ok || len(numbers) < 4 {
			continue
		}
		if p.sample.First == nil {
			p.sample.First = r.texts()
		}
		class, err := r.number(0)
		if err != nil {
			class = 0
		}
		p.sample.Add(layout.Row{Class: class, Numbers: numbers, IsGood: r.isGoodBox(given)})
	}
}

func (r *row) numbersAfterClass() (numbers []int64, ok bool) {
	numbers = make([]int64, len(r.fields)-1)
	for i := range numbers {
		v, err := r.number(1 + i)
		if err != nil {
			return nil, false
		}
		numbers[i] = v
	}
	return numbers, true
}

func (r *row) texts() (texts []string) {
	for field := range r.fields {
		texts = append(texts, string(r.field(field)))
	}
	return texts
}
