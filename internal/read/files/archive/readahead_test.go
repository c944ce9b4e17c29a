package archive

import (
	"bytes"
	"math/rand/v2"
	"testing"
)

func TestReadAheadEqualsItsFile(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	data := make([]byte, 3*pageBytes+7)
	for i := range data {
		data[i] = byte(random.Uint32())
	}
	file := bytes.NewReader(data)
	ahead := newReadAhead(file)
	lengths := []int{1, 30, 500, pageBytes - 1, pageBytes, pageBytes + 1}
	for range 5000 {
		offset := random.Int64N(int64(len(data))+20) - 10
		got := make([]byte, lengths[random.IntN(len(lengths))])
		want := make([]byte, len(got))
		gotN, gotErr := ahead.ReadAt(got, offset)
		wantN, wantErr := file.ReadAt(want, offset)
		if !bytes.Equal(got[:gotN], want[:wantN]) || (gotErr == nil) != (wantErr == nil) {
			t.Fatalf("%d bytes at %d: got %d, %v; want %d, %v", len(got), offset, gotN, gotErr, wantN, wantErr)
		}
	}
}
