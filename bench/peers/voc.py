"""A folder of Pascal VOC files to a heatmap, the usual way: ElementTree, then a NumPy difference array.

    python voc.py FOLDER SIDE

It prints the sum of the grid.
"""

import os
import sys
from xml.etree import ElementTree

import numpy as np

folder, side = sys.argv[1], int(sys.argv[2])
boxes = []
for entry in os.scandir(folder):
    root = ElementTree.parse(entry.path).getroot()
    width, height = float(root.findtext("size/width", "")), float(root.findtext("size/height", ""))
    for box in root.iterfind("object/bndbox"):
        left, top, right, bottom = (float(box.findtext(name, "")) for name in ("xmin", "ymin", "xmax", "ymax"))
        boxes.append(((left - 1) / width, (top - 1) / height, right / width, bottom / height))

x1, y1, x2, y2 = np.ceil(np.array(boxes).T * side - 0.5).clip(0, side).astype(np.intp)
diff = np.zeros((side + 1, side + 1), np.int64)
for y, x, sign in ((y1, x1, 1), (y1, x2, -1), (y2, x1, -1), (y2, x2, 1)):
    np.add.at(diff, (y, x), sign)
print(diff.cumsum(0).cumsum(1)[:side, :side].sum())
