package splits

import "testing"

func TestOf(t *testing.T) {
	for path, want := range map[string]string{
		"test.zip/s/Training/labels": "train", "instances_val2017.json": "val", "test-dev": "test", "trainval.json": "",
		"contest/latest": "", "검증val": "", "a/validation_2/b": "val",
		"VOC2012_train_val/a": "", "test/train-val.json": "test", "val_validation": "val",
	} {
		if got := Of(path); got != want {
			t.Errorf("%s gave %q", path, got)
		}
	}
}

func TestCut(t *testing.T) {
	for path, want := range map[string]string{
		"pets-1/train/labels": "pets-1/|train|/labels", "f/fold0_Valid.json": "f/fold0_|val|.json",
		"test/contest_test2": "test/contest_|test|2", "labels": "labels||",
	} {
		if before, split, after := Cut(path); before+"|"+split+"|"+after != want {
			t.Errorf("%s gave %q, %q and %q", path, before, split, after)
		}
	}
}
