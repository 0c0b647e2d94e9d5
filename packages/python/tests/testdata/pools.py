import asyncio
import threading
import time
from concurrent.futures import ThreadPoolExecutor, as_completed, wait

import gg


def meet(n):
    """Ends only once four commands have begun."""
    command = f"touch met{n}; until test $(ls met* | wc -l) -ge 4; do sleep 0.01; done; echo {n}"
    return int(gg.shell.run(command, timeout_secs=20).output)


with ThreadPoolExecutor(4) as pool:
    assert list(pool.map(meet, range(8))) == list(range(8))

with ThreadPoolExecutor() as pool:
    begun = [pool.submit(lambda n: 6 // n, n) for n in range(4)]
    assert sorted(f.result() for f in as_completed(begun) if not f.exception()) == [2, 3, 6]
    assert isinstance(begun[0].exception(), ZeroDivisionError)
    assert not wait([pool.submit(int)]).not_done

    polled = pool.submit(int)
    while not polled.done():
        time.sleep(0.001)

    for guard in threading.Lock(), threading.RLock(), threading.Semaphore(1):
        inside = []

        def guarded(n, guard=guard, inside=inside):
            with guard:
                inside.append(n)
                gg.shell.run("true")
                return inside.pop(0), len(inside)

        assert list(pool.map(guarded, range(3))) == [(0, 0), (1, 0), (2, 0)]


async def main():
    gg.shell.run("rm met*")
    return await asyncio.gather(*(asyncio.to_thread(meet, n) for n in range(4)))


assert asyncio.run(main()) == [0, 1, 2, 3]
ThreadPoolExecutor().submit(print, "left to the end")
