"""COCO's own matching, at an IoU of a half, with no limit on results and one range of areas.

    python outcomes.py TRUTH.json RESULTS.json MIN_SCORE

It prints the true positives, the false negatives and the false positives.
"""

import io
import json
import sys
from contextlib import redirect_stdout
from pathlib import Path

import numpy as np
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval


def evaluate(truth_file: str, results_file: str, min_score: float) -> list[dict]:
    truth = COCO(truth_file)
    kept = [r for r in json.loads(Path(results_file).read_text()) if r["score"] >= min_score]
    job = COCOeval(truth, truth.loadRes(kept), iouType="bbox")
    job.params.iouThrs = [0.5]
    job.params.areaRng = [[0, np.inf]]
    job.params.maxDets = [sys.maxsize]
    job.evaluate()
    return [pair for pair in job.evalImgs if pair is not None]


with redirect_stdout(io.StringIO()):
    pairs = evaluate(sys.argv[1], sys.argv[2], float(sys.argv[3]))
boxes = sum(np.count_nonzero(pair["gtIgnore"] == 0) for pair in pairs)
taken = sum(np.count_nonzero(pair["gtMatches"][0] * (1 - pair["gtIgnore"])) for pair in pairs)
spare = sum(pair["dtMatches"].size - np.count_nonzero(pair["dtMatches"]) for pair in pairs)
print(taken, boxes - taken, spare)
