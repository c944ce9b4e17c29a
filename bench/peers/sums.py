"""Sums of regions of a problem's final board: orjson and Polars to read and write, NumPy's cumsum to add.

    python sums.py PROBLEM.json REGIONS.csv

REGIONS.csv has the header r1,c1,r2,c2.
"""

import sys

import numpy as np
import orjson
import polars

with open(sys.argv[1], "rb") as file:
    problem = orjson.loads(file.read())
board = np.array(problem["board"])
kind, r1, c1, r2, c2, degree = np.array(problem["skill"]).T
rows, cols = board.shape

diff = np.zeros((rows + 1, cols + 1), np.int64)
for r, c, sign in ((r1, c1, 1), (r1, c2 + 1, -1), (r2 + 1, c1, -1), (r2 + 1, c2 + 1, 1)):
    np.add.at(diff, (r, c), sign * (2 * kind - 3) * degree)
table = np.zeros_like(diff)
table[1:, 1:] = (board + diff.cumsum(0).cumsum(1)[:rows, :cols]).cumsum(0).cumsum(1)

r1, c1, r2, c2 = (column.to_numpy() for column in polars.read_csv(sys.argv[2]))
sums = table[r2 + 1, c2 + 1] - table[r1, c2 + 1] - table[r2 + 1, c1] + table[r1, c1]
polars.DataFrame({"sum": sums}).write_csv(sys.stdout.buffer, include_header=False)
