package files

import (
	"io/fs"

	"github.com/rectsum/rectsum/internal/base/guard"
)

// Run is what the trees of all inputs have in common. A nil Run makes trees that share nothing.
type Run struct {
	Output *guard.Output

	remembered map[memoKey]any
}

type memoKey struct{ what, path string }

// Remember returns what find gives for a path of a tree. On the disk it is called once in
// a run, since thousands of inputs may lie in one folder, and all look at what is beside them.
func Remember[T any](t *Tree, what, path string, find func() T) T {
	key := memoKey{what, t.NameOf(path)}
	if found, isKnown := t.Run.remembered[key]; isKnown {
		return found.(T)
	}
	found := find()
	if t.IsOnDisk() {
		if t.Run.remembered == nil {
			t.Run.remembered = map[memoKey]any{}
		}
		t.Run.remembered[key] = found
	}
	return found
}

// findOutput looks for the run's output in a folder.
func (t *Tree) findOutput(folder, realPath string) {
	for _, name := range t.Run.Output.NamesIn(realPath) {
		if t.IsOnDisk() && !isLitter(name) {
			t.Outputs = append(t.Outputs, File{folder, name})
		}
	}
}

// findOutputBehind looks for it where a link leads.
func (t *Tree) findOutputBehind(link File, target fs.FileInfo) {
	if t.Run.Output.Is(target) {
		t.Outputs = append(t.Outputs, link)
	}
}
