package read

import (
	"github.com/rectsum/rectsum/internal/place"
	"github.com/rectsum/rectsum/internal/read/chunk"
	"github.com/rectsum/rectsum/internal/read/source"
)

// filesPerJob spreads the cost of handing a job between threads. Tests lower it.
var filesPerJob = 64

// memberJob is some files of a data set, in a row.
type memberJob struct {
	members []member
	files   smallFiles
	batch   place.Batch
	filled  int      // of the members; a large file stops the filling
	passed  []string // side files
}

// readMembers reads small files on several threads, and large ones as they come.
func (j *job) readMembers(s *dataSet, f *setFormat, reader *setReader) error {
	all := s.members[f.extension]
	untaken := all
	pipeline := chunk.NewPipeline(j.request.Config.Threads, chunk.Stages[memberJob]{
		Take: func(job *memberJob) (last bool) {
			n := min(len(untaken), filesPerJob)
			job.members, job.files.set = untaken[:n], s
			untaken = untaken[n:]
			return len(untaken) == 0
		},
		Work: func(job *memberJob) { job.fill(reader) },
	})
	defer pipeline.Close()
	for done, last := 0, false; !last; {
		var job *memberJob
		job, last = pipeline.Next()
		done += len(job.members)
		if err := j.commit(job, f, reader); err != nil {
			return source.Locate(err, s.name, source.Start)
		}
		if progress := j.request.Config.Progress; progress != nil {
			progress(int64(done), int64(len(all)))
		}
	}
	return nil
}

func (job *memberJob) fill(reader *setReader) {
	set := job.files.set
	defer job.files.direct.close()
	job.batch.Reset(reader.file)
	job.passed = job.passed[:0]
	// After a fault a few more files are read, to tell whether it is a stray one.
	for job.filled = 0; job.filled < len(job.members); job.filled++ {
		m := job.members[job.filled]
		text, whole, err := job.files.read(m)
		isSound := job.batch.Fault() == nil
		switch {
		case err != nil:
			job.batch.Fail(err)
		case !whole || job.batch.Len() > smallBytes/8:
			return
		case !reader.parse(&job.batch, m.folder, text):
			job.passed = append(job.passed, m.path())
		case isSound && job.batch.Fault() != nil:
			_ = source.Locate(job.batch.Fault(), set.nameOf(m.path()), source.Start) // which names it in place
		}
	}
}

func (j *job) commit(job *memberJob, f *setFormat, reader *setReader) error {
	set := job.files.set
	for {
		if err := reader.file.Commit(&job.batch, func() { job.fill(reader) }); err != nil {
			return err
		}
		set.passed = append(set.passed, job.passed...)
		if job.filled == len(job.members) {
			return nil
		}
		large := job.members[job.filled]
		text, _, err := job.files.read(large)
		switch {
		case err != nil:
		case f.sort(text) == sideFile && !set.isLoose:
			set.passed = append(set.passed, large.path())
		default:
			stream := func(in *source.Input) error { return reader.stream(in, large.folder) }
			err = set.open(large.path(), j.request.Config, stream)
		}
		job.members = job.members[job.filled+1:]
		job.fill(reader)
		if err != nil {
			return err
		}
	}
}
