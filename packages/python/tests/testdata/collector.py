import gc

collections = []
gc.callbacks.append(lambda phase, _: collections.append(phase))

# Garbage is collected as soon as ever while little is alive. All of it would take 400 MB.
for _ in range(20_000):
    cycle = [bytes(20_000)]
    cycle.append(cycle)

# At CPython's own pace this list would take 500 collections.
collections.clear()
rows = [[i] for i in range(1_000_000)]
assert collections.count("stop") < 50, collections.count("stop")
del rows

# Garbage that has lived a while goes too. All of it would take 400 MB.
for _ in range(60):
    root = []
    root.extend([root, bytes(100)] for _ in range(40_000))

gc.set_threshold(5000)
rows = [[i] for i in range(100_000)]
assert gc.get_threshold()[0] == 5000
