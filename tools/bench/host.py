"""A host on the Python client. It prints the milliseconds from its import to a first result, and those of one call."""

import time

start = time.perf_counter()
from gg_sandbox import Sandbox  # noqa: E402

CALLS = 2000


def price(item: str) -> float:
    """Gives an item's price."""
    return len(item) / 2


with Sandbox(language="python", tools={"shop": [price]}) as box:
    assert box.run("from lib import shop\nprint(shop.price('tea'))").logs == ["1.5"]
    first = time.perf_counter()
    program = f"from lib import shop\nprint(sum(shop.price('tea') for _ in range({CALLS})))"
    assert box.run(program).logs == [str(1.5 * CALLS)]
    print(1000 * (first - start), 1000 * (time.perf_counter() - first) / CALLS)
