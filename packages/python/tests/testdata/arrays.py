"""numpy and pandas on x86-64 pass this too, as far as the last section."""

import io
import unittest
import warnings
from datetime import datetime

import numpy as np
import pandas as pd

check = unittest.TestCase()
big = 2**30

# None of these fits 32 bits.
check.assertEqual(np.array([big] * 4).sum(), 2**32)
check.assertEqual(np.arange(100_000).sum(), 4_999_950_000)
check.assertEqual((np.arange(100_000) ** 2)[-1], 99_999**2)
check.assertEqual(np.prod(range(1, 21)), 2_432_902_008_176_640_000)
check.assertEqual(np.full(4, big, np.int32).cumsum()[-1], 2**32)
check.assertEqual(np.full(8, big, np.uint32).sum(), 2**33)
check.assertEqual(np.full(5, 200, np.uint8).prod(), 200**5)
check.assertEqual(np.dot([big, big], [4, 4]), 2**33)
check.assertEqual(np.multiply(big, 4), 2**32)
check.assertEqual((np.array([True]) * big * 4)[0], 2**32)
check.assertEqual([np.array([1e12]).astype(kind)[0] for kind in (int, "int", np.int_, np.uint)], [10**12] * 4)
check.assertEqual((np.bincount([0] * 4) * big)[0], 2**32)
check.assertEqual((np.random.randint(4, 5, 1) * big)[0], 2**32)
check.assertEqual(repr(np.array([1, 2])), "array([1, 2])")

# Nor does arithmetic on positions and counts, however they are asked for.
many = np.arange(50_000)[::-1]
column = pd.Series(many)
for positions in (
    many.argsort().argsort(),
    np.argsort(column),
    np.lexsort([many]),
    many.nonzero()[0],
    np.where(many >= 0)[0],
    np.flatnonzero(many),
    np.searchsorted(many[::-1], many),
    np.unique(many, return_inverse=True)[1],
    np.unique_counts(many * 0).counts,
    np.histogram(many, 1)[0],
    np.ma.array(many).argsort(),
    many.argmin(),
    np.strings.str_len(["a" * 50_000]),
    column.argsort(),
    column.index.argsort(),
    column.factorize()[0],
    pd.Index(many).get_indexer(many),
):
    check.assertGreater(np.max(positions**2), 2**31)
narrow = np.int32([1, 2])
check.assertEqual({np.where(narrow, narrow, narrow).dtype, np.unique_counts(narrow).values.dtype}, {narrow.dtype})

# The default integer serves as a position, and one that is too large does not wrap round.
three = np.arange(3)
check.assertEqual(np.add.reduceat(three, three[:2]).tolist(), [0, 3])
check.assertEqual(np.repeat(three, three).tolist(), [1, 2, 2])
for use in three.__getitem__, three.take, lambda at: np.put(three, at, 9):
    check.assertRaises(IndexError, use, np.array([2**32]))

check.assertRaises(np.linalg.LinAlgError, np.linalg.inv, [[1, 2], [2, 4]])
check.assertRaises(np.linalg.LinAlgError, np.linalg.cholesky, [[1, 2], [2, 1]])
check.assertWarnsRegex(RuntimeWarning, "divide by zero", np.floor_divide, three, 0)
np.testing.assert_allclose(np.linalg.solve([[3, 1], [1, 2]], [9, 8]), [2, 3])
np.testing.assert_allclose(np.fft.rfft([1, 0, 1, 0]), [2, 0, 2])
np.random.seed(0)
check.assertEqual(np.random.randint(0, 100, 3).tolist(), [44, 47, 64])
check.assertEqual(np.random.default_rng(1).integers(0, 100, 3).tolist(), [47, 51, 75])
np.savez_compressed("a.npz", three=three)
check.assertEqual(np.load("a.npz")["three"].tolist(), [0, 1, 2])
np.save("a.npy", many)
check.assertEqual(np.load("a.npy").tolist(), many.tolist())
many.tofile("a.bin")
with open("a.bin", "ab") as file:
    file.write(b"12345678")
    three.tofile(file)
with open("a.bin", "rb") as file:
    check.assertEqual(np.fromfile(file, int, len(many)).tolist(), many.tolist())
    check.assertEqual((file.read(8), np.fromfile(file, int).tolist()), (b"12345678", [0, 1, 2]))
    file.seek(0)
    file.read(8)
    check.assertEqual((np.fromfile(file, int, 1)[0], file.tell()), (many[1], 16))
column.to_csv("long.csv")
check.assertEqual(len(pd.read_csv("long.csv", memory_map=True)), len(many))

warnings.simplefilter("error")
text = "day,shop,cents\n2024-01-01,a,2000000000\n2024-01-02,b,5\n2024-02-01,a,2000000001\n"
orders = pd.read_csv(io.StringIO(text), parse_dates=["day"])
check.assertEqual(orders.cents.sum(), 4_000_000_006)
check.assertEqual(orders.groupby("shop").cents.sum().to_dict(), {"a": 4_000_000_001, "b": 5})
check.assertEqual(orders.cents.astype("Int32").sum(), 4_000_000_006)
check.assertEqual((pd.Series([30_000_000.25]) * 100).round().astype(int).tolist(), [3_000_000_025])
check.assertEqual(orders.set_index("day").cents.resample("MS").sum().tolist(), [2_000_000_005, 2_000_000_001])
check.assertEqual(orders.pivot_table("cents", "shop", aggfunc="sum").cents.tolist(), [4_000_000_001, 5])
check.assertEqual(len(orders.merge(orders, on="shop")), 5)
check.assertEqual(orders.cents.rolling(2).sum().tolist()[1:], [2_000_000_005, 2_000_000_006])
check.assertEqual(orders.sort_values(["shop", "cents"], ascending=False).index.tolist(), [1, 2, 0])
check.assertEqual(str(orders.day.dt.tz_localize("UTC").dt.tz_convert("Asia/Tokyo")[0]), "2024-01-01 09:00:00+09:00")
check.assertEqual(pd.to_datetime("1 May 24", format="mixed"), datetime(2024, 5, 1))
for name, write, read in (
    ("a.xlsx", orders.to_excel, pd.read_excel),
    ("a.csv.gz", orders.to_csv, pd.read_csv),
    ("a.csv", orders.to_csv, lambda name: pd.read_csv(name, memory_map=True)),
):
    write(name, index=False)
    check.assertEqual(read(name).cents.tolist(), orders.cents.tolist())
check.assertEqual(pd.read_json(io.StringIO(orders[["cents"]].to_json())).cents.sum(), 4_000_000_006)
check.assertIn("| b      |", orders.to_markdown())
check.assertIn("2000000001</td>", orders.style.to_html())
check.assertIn("\\begin{tabular}", orders.to_latex())
for place in 3, 0, 2:
    orders.insert(place, f"new {place}", place)
del orders["day"]
check.assertEqual(orders.iloc[0].tolist(), [0, 2, "a", 2_000_000_000, 3])

# The stand-ins that pandas was given are its alone.
check.assertRaises(ImportError, __import__, "ctypes")
