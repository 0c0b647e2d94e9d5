"""Thread pools without threads.

Work is queued, and runs when the program waits for anything. While one item waits for a tool or a command, the next
runs on top of it on the same stack, so their calls overlap.
"""

import _thread
import asyncio
import contextvars
import functools
import sys
import threading
import weakref
from collections import deque
from collections.abc import Callable
from concurrent import futures
from concurrent.futures import thread
from typing import Any

from gg import _pending

_DEFAULT_WORKERS = 16
# Each item on the stack takes a few of the 1,000 calls that it has room for.
_MAX_STACKED = 64

_waiting: dict[ThreadPoolExecutor, None] = {}
_running: list[ThreadPoolExecutor] = []
_calls = 0
# An item cannot wait for one below it on the stack, so none is stacked while any of these is taken.
_locks: weakref.WeakSet[Any] = weakref.WeakSet()
_semaphores: weakref.WeakSet[threading.Semaphore] = weakref.WeakSet()

_condition_wait = threading.Condition.wait
_semaphore_init = threading.Semaphore.__init__


class ThreadPoolExecutor(futures.Executor):
    """Runs its work in the program's one thread."""

    def __init__(
        self,
        max_workers: int | None = None,
        thread_name_prefix: str = "",
        initializer: Callable[..., object] | None = None,
        initargs: tuple[object, ...] = (),
    ) -> None:
        if max_workers is not None and max_workers <= 0:
            raise ValueError("max_workers must be greater than 0")
        self._max_workers = max_workers or _DEFAULT_WORKERS
        self._initializer = initializer and functools.partial(initializer, *initargs)
        self._queue: deque[tuple[futures.Future[Any], Callable[[], object]]] = deque()
        self._closed = False

    def submit[**P, R](self, fn: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> futures.Future[R]:
        if self._closed:
            raise RuntimeError("cannot schedule new futures after shutdown")
        future: futures.Future[R] = futures.Future()
        self._queue.append((future, lambda: fn(*args, **kwargs)))
        _waiting[self] = None
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._closed = True
        for future, _ in list(self._queue) if cancel_futures else ():
            future.cancel()
        while wait and self._queue and run_next():
            pass

    def _run_next(self) -> None:
        future, work = self._queue.popleft()
        if not self._queue:
            del _waiting[self]
        if not future.set_running_or_notify_cancel():
            return
        # A thread would have no event loop, and a context of its own.
        loop = asyncio._get_running_loop()
        asyncio._set_running_loop(None)
        _running.append(self)
        try:
            if self._initializer:
                self._initializer()
                self._initializer = None
            settle = functools.partial(future.set_result, contextvars.Context().run(work))
        except BaseException as error:
            settle = functools.partial(future.set_exception, error)
        _running.pop()
        asyncio._set_running_loop(loop)
        settle()


def _ready() -> ThreadPoolExecutor | None:
    return next((pool for pool in _waiting if _running.count(pool) < pool._max_workers), None)


def run_next() -> bool:
    """Runs one queued item, if there is one with a free worker."""
    if pool := _ready():
        pool._run_next()
    return pool is not None


def drain() -> None:
    """Runs all that is queued, unless the caller is an item itself."""
    while _waiting and not _running and _can_stack():
        run_next()


def _can_stack() -> bool:
    return (
        _ready() is not None
        and len(_running) < _MAX_STACKED
        and not any(lock.locked() for lock in _locks)
        and all(vars(semaphore)["_value"] for semaphore in _semaphores)
    )


def _meanwhile() -> Callable[[], None] | None:
    global _calls
    _calls += 1
    return _stack_others if _waiting and _can_stack() else None


def _stack_others() -> None:
    """Stops after an item that made a call, since that one has stacked all the others that fit."""
    before = _calls
    while _calls == before and _can_stack():
        run_next()


def _wait(self: Any, timeout: float | None = None) -> bool:
    """Condition.wait, on which futures, queues, events and semaphores all rest."""
    if _waiting and self._is_owned():
        waiter = _thread.allocate_lock()
        waiter.acquire()
        self._waiters.append(waiter)
        state = self._release_save()
        try:
            while waiter.locked() and run_next():
                pass
        finally:
            self._acquire_restore(state)
        if not waiter.locked():
            return True
        self._waiters.remove(waiter)
    return _condition_wait(self, timeout)


class _Watched(type):
    """Stands for a type of lock, and notes each one that a program makes."""

    real: type

    def __call__(cls) -> object:
        lock = cls.real()
        # Every future has one, which threading makes for it.
        if sys._getframe(1).f_globals is not vars(threading):
            _locks.add(lock)
        return lock

    def __instancecheck__(cls, instance: object) -> bool:
        return isinstance(instance, cls.real)


def _watch_semaphore(self: threading.Semaphore, value: int = 1) -> None:
    _semaphore_init(self, value)
    _semaphores.add(self)


def install() -> None:
    _pending.meanwhile = _meanwhile
    for module in futures, thread:
        vars(module).update(ThreadPoolExecutor=ThreadPoolExecutor)
    for name, real in ("Lock", _thread.LockType), ("RLock", _thread.RLock):
        setattr(threading, name, _Watched(name, (), {"real": real}))
    condition: Any = threading.Condition
    semaphore: Any = threading.Semaphore
    condition.wait, semaphore.__init__ = _wait, _watch_semaphore
