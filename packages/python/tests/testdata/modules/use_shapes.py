import dataclasses
import inspect
import pickle

import lib

print("imported")
square = lib.shapes.Square(3)
assert pickle.loads(pickle.dumps(square)) == square
assert dataclasses.asdict(square) == {"side": 3}
assert inspect.getsource(lib.shapes.area).endswith("square.side**2\n")
print(lib.shapes.area(square))
