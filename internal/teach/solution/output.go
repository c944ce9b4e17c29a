package solution

// keptBytes is how much of a program's own text is kept.
const keptBytes = 64 << 10

// tail keeps the end of what is written to it, so that endless output takes no memory.
type tail struct{ kept []byte }

func (t *tail) Write(p []byte) (int, error) {
	t.kept = append(t.kept, p...)
	if len(t.kept) > 2*keptBytes {
		t.kept = append(t.kept[:0], t.kept[len(t.kept)-keptBytes:]...)
	}
	return len(p), nil
}

func (t *tail) String() string { return string(t.kept) }

// head keeps the start, where a compiler's first error is.
type head struct{ kept []byte }

func (h *head) Write(p []byte) (int, error) {
	h.kept = append(h.kept, p[:min(len(p), keptBytes-len(h.kept))]...)
	return len(p), nil
}

func (h *head) String() string { return string(h.kept) }
