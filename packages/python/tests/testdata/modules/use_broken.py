import lib

assert not hasattr(lib.broken, "defined_first")
print("went on")
lib.broken.defined_first()
