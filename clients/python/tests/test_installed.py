"""Drives the installed wheel, which has no extra."""

import asyncio
import contextvars
import datetime
import enum
import functools
import os
import signal
import sqlite3
import subprocess
import sys
import tempfile
import threading
import time
import unittest
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pydantic

import gg_sandbox
from gg_sandbox import AsyncSandbox, CancelledError, ExitedError, Library, Runtime, Sandbox, UsageError

warnings.simplefilter("error")


def price(item: str) -> float:
    """Gives an item's price."""
    return {"tea": 2.5}[item]


class Size(enum.Enum):
    SMALL = "small"
    LARGE = "large"


class Line(pydantic.BaseModel):
    item: str
    size: Size = Size.SMALL
    due: datetime.date | None = None


def processes_with(word):
    found = []
    for path in Path("/proc").glob("[0-9]*/environ"):
        try:
            if word.encode() in path.read_bytes() + path.with_name("cmdline").read_bytes():
                found.append(path.parent.name)
        except OSError:
            pass
    return found


class Case(unittest.TestCase):
    def open(self, **options):
        options.setdefault("workspace", self.enterContext(tempfile.TemporaryDirectory()))
        return self.enterContext(Sandbox(**options))

    def logs(self, result):
        self.assertTrue(result.ok, result.error)
        return result.logs

    def eventually(self, holds):
        for _ in range(2000):
            if holds():
                return
            time.sleep(0.01)
        self.fail("it never held")


class Tools(Case):
    def test_each_built_in_language_calls_a_function(self):
        programs = {
            "python": "from lib import shop\nprint(shop.price('tea'))",
            "javascript": "import {price} from 'lib:shop'; console.log(price({item: 'tea'}))",
            "typescript": "import {price} from 'lib:shop'; const p: number = price({item: 'tea'}); console.log(p)",
        }
        for language, program in programs.items():
            self.assertEqual(self.logs(self.open(language=language, tools={"shop": [price]}).run(program)), ["2.5"])

    def test_a_failure_names_its_line(self):
        result = self.open(tools={"shop": [price]}).run("from lib import shop\n\nshop.price('rum')")
        self.assertEqual((result.ok, result.location.line), (False, 3))
        self.assertIn("KeyError: 'rum'", result.error)
        self.assertIn(result.error, result.text)

    def test_values_cross_as_their_annotations_say(self):
        def double(lines: list[Line], *, schema: int = 2) -> list[Line]:
            assert lines[0] == Line(item="té", size=Size.LARGE, due=datetime.date(2030, 1, 2))
            return lines * schema

        def loose(value):
            return {"got": value}

        def nothing() -> None: ...

        def add(a: int, b: int) -> int:
            return a + b

        box = self.open(tools={"t": [double, loose, nothing, functools.partial(add, 1)]})
        result = box.run(
            "from lib import t\nprint(t.double([{'item': 'té', 'size': 'large', 'due': '2030-01-02'}])[1])\n"
            "print(t.loose([1]), t.nothing(), t.add(2**60))"
        )
        line = {"item": "té", "size": "large", "due": "2030-01-02"}
        self.assertEqual(self.logs(result), [str(line), f"{ {'got': [1]} } None {2**60 + 1}"])

    def test_a_result_that_cannot_cross_fails_the_call(self):
        def wrong() -> int:
            return "seven"

        def huge() -> str:
            return "x" * (17 << 20)

        def strange():
            return object()

        box = self.open(tools={"t": [wrong, huge, strange]})
        for name, words in {"wrong": "schema", "huge": "16 MiB", "strange": "serialize"}.items():
            self.assertIn(words, box.run(f"from lib import t\nt.{name}()").error)
        self.assertRaisesRegex(UsageError, "16 MiB", box.run, "#" * (17 << 20))

    def test_a_bad_tool_or_option_is_refused(self):
        def takes_a_lock(lock: threading.Thread) -> None: ...

        def spread(*items: int) -> None: ...

        for options, words in [
            ({"tools": {"t": [takes_a_lock]}}, "takes_a_lock"),
            ({"tools": {"t": [spread]}}, "by name"),
            ({"tools": {"t": price}}, "list of functions"),
            ({"tools": {"t": [price, price]}}, "another tool"),
            ({"language": "pythn"}, "python"),
            ({"workspace": "nowhere"}, "nowhere"),
            ({"ask": ["shell"]}, "approve"),
            ({"flags": ["--nonsense"]}, "nonsense"),
        ]:
            self.assertRaisesRegex(UsageError, words, Sandbox, **options)

    def test_a_plain_tool_runs_where_run_was_called(self):
        database, user = sqlite3.connect(":memory:"), contextvars.ContextVar("user")
        self.addCleanup(database.close)

        def query(sql: str) -> str:
            return f"{user.get()} {database.execute(sql).fetchone()[0]}"

        box = self.open(tools={"db": [query]})
        user.set("first")
        result = box.run("from lib import db\nprint({db.query('select 6 * 7') for _ in range(200)})")
        self.assertEqual(self.logs(result), ["{'first 42'}"])

    def test_calls_overlap(self):
        plain, awaited = threading.Barrier(4), asyncio.Barrier(4)

        def meet() -> int:
            return plain.wait(20)

        async def gather() -> int:
            return await awaited.wait()

        box = self.open(tools={"t": [meet, gather]})
        for name in "meet", "gather":
            program = "import asyncio\nfrom lib import t\n"
            program += f"async def main(): return await asyncio.gather(*(t.{name}.aio() for _ in range(4)))\n"
            self.assertEqual(self.logs(box.run(program + "print(sorted(asyncio.run(main())))")), ["[0, 1, 2, 3]"])

    def test_an_async_tool_is_cancelled_at_its_timeout(self):
        stopped = threading.Event()

        async def stall() -> None:
            try:
                await asyncio.Event().wait()
            finally:
                stopped.set()

        self.assertFalse(self.open(tools={"t": Library([stall], timeout=0.5)}).run("from lib import t\nt.stall()").ok)
        self.assertTrue(stopped.wait(20))

    def test_a_tool_may_read_the_docs_but_not_run_a_program(self):
        def again() -> bool:
            return box.run("pass").ok

        def look() -> str:
            return box.search_docs("price of an item").hits[0].key

        box = self.open(tools={"shop": [price, again, look]})
        self.assertIn("waiting for it", box.run("from lib import shop\nshop.again()").error)
        self.assertEqual(self.logs(box.run("from lib import shop\nprint(shop.look())")), ["lib.shop.price"])
        self.assertIn("Gives an item's price.", box.read_docs("lib.shop.price"))
        self.assertIn("price(item: str) -> float", box.guide())

    def test_approval(self):
        def approve(request):
            return {"yes.txt": True, "no.txt": False, "vague.txt": "yes"}[request.arguments["path"]]

        workspace = self.enterContext(tempfile.TemporaryDirectory())
        box = self.open(workspace=workspace, ask=["write-file"], approve=approve)
        with self.assertLogs("gg_sandbox"):
            for name in "yes", "no", "vague", "raises":
                self.assertEqual(box.run(f"import gg\ngg.files.write_file('{name}.txt', '')").ok, name == "yes")
        self.assertEqual(os.listdir(workspace), ["yes.txt"])


class Lifetime(Case):
    SPIN = "from lib import t\nt.began()\nwhile True: pass"

    def spinning(self, **options):
        running = threading.Event()

        def began() -> None:
            running.set()

        box = self.open(tools={"t": [began]}, timeout=600, **options)
        outcome = self.enterContext(ThreadPoolExecutor()).submit(box.run, self.SPIN)
        self.assertTrue(running.wait(60))
        return box, outcome

    def test_cancel_stops_a_program_and_the_sandbox_goes_on(self):
        box, outcome = self.spinning()
        box.cancel()
        self.assertIsInstance(outcome.exception(60), CancelledError)
        self.assertEqual(self.logs(box.run("print(1)")), ["1"])

    def test_killing_gg_raises(self):
        box, outcome = self.spinning()
        os.kill(box.runtime.pid, signal.SIGKILL)
        self.assertIsInstance(outcome.exception(60), ExitedError)
        self.assertRaisesRegex(ExitedError, "signal 9", box.run, "pass")

    def test_sandboxes_share_a_process_and_nothing_else(self):
        runtime = self.enterContext(Runtime())
        (busy, outcome), other = self.spinning(runtime=runtime), self.open(runtime=runtime)
        self.logs(other.run("open('/tmp/mine', 'w').close()"))
        self.assertEqual(self.logs(self.open(runtime=runtime).run("import os\nprint(os.listdir('/tmp'))")), ["[]"])
        busy.close()
        self.assertIsInstance(outcome.exception(60), CancelledError)
        self.assertRaisesRegex(UsageError, "closed", busy.run, "pass")
        self.logs(other.run("open('/tmp/mine').close()"))

    def test_killing_the_host_leaves_nothing(self):
        temp, workspace = (self.enterContext(tempfile.TemporaryDirectory()) for _ in range(2))
        mark = f"9999.{os.getpid()}"
        script = f"""
import os, sys, gg_sandbox
box = gg_sandbox.Sandbox(workspace={workspace!r}, allow=["shell"])
if os.fork() == 0:
    os._exit(len(sys.stdin.read()))
print(box.runtime.pid, flush=True)
box.run("import gg\\ngg.shell.run('touch began; sleep {mark[:4]}' + '{mark[4:]}')")
"""
        environment = {**os.environ, "TMPDIR": temp}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen([sys.executable, "-W", "ignore", "-c", script], env=environment, **pipes) as host:
            gg = Path("/proc", host.stdout.readline().decode().strip(), "exe")
            self.eventually(lambda: processes_with(mark))
            host.kill()
            self.eventually(lambda: not gg.exists() and not processes_with(mark) and not os.listdir(temp))

    def test_a_dropped_sandbox_ends(self):
        with warnings.catch_warnings(action="ignore", category=ResourceWarning):
            pid = Sandbox().runtime.pid
        self.eventually(lambda: not Path("/proc", str(pid)).exists())


class Installation(Case):
    def test_gg_is_on_the_path(self):
        printed = subprocess.run(["gg", "selfcheck"], capture_output=True, text=True, check=True).stdout
        self.assertIn("typescript", printed.lower())
        self.assertIn("gg-sandbox[rust]", subprocess.check_output(["gg", "languages"], text=True))

    def test_what_is_missing_names_its_extra(self):
        self.assertRaisesRegex(UsageError, r"C\+\+ is not installed.*gg-sandbox\[cpp\]", Sandbox, "cpp")
        result = self.open().run("\nimport numpy")
        self.assertIn("gg-sandbox[pandas]", result.error)
        self.assertEqual(result.location.line, 2)

    def test_a_program_cannot_change_the_gg_in_its_workspace(self):
        package = os.path.relpath(os.path.dirname(gg_sandbox.__file__))
        box = self.open(workspace=".", allow=["shell"])
        for change in (
            f"open('{package}/gg.extras.json', 'w')",
            f"os.mkdir('{package}_rust')",
            "os.rename('.venv', 'x')",
        ):
            self.assertIn("PermissionError", box.run("import os\n" + change).error)
        before = sorted(os.listdir(package))
        box.run(f"import gg\ngg.shell.run('touch ok {package}/new; mkdir -p {package}_rust/packages')")
        self.assertEqual(sorted(os.listdir(package)), before)
        self.assertFalse(os.path.exists(package + "_rust/packages"))
        self.assertTrue(os.path.exists("ok"))


class Async(unittest.IsolatedAsyncioTestCase):
    async def test_tools_approval_and_docs(self):
        loop = asyncio.get_running_loop()

        async def here() -> bool:
            return asyncio.get_running_loop() is loop

        async def approve(request):
            return request.capability == "tools"

        async with AsyncSandbox(tools={"shop": [price, here]}, ask=["tools"], approve=approve) as box:
            result = await box.run(
                "import gg\nfrom lib import shop\ngg.views.open_text('v', f'{shop.here()} {shop.price(\"tea\")}')"
            )
            self.assertEqual([(view.label, view.body) for view in result.views], [("v", "True 2.5")])
            self.assertIn("shop", await box.guide())
            self.assertIn("item", await box.read_docs((await box.search_docs("price")).hits[0].key))

    async def test_cancelling_the_task_stops_the_program_and_its_tool(self):
        began, stopped = asyncio.Event(), asyncio.Event()

        async def stall() -> None:
            began.set()
            try:
                await asyncio.Event().wait()
            finally:
                stopped.set()

        async with AsyncSandbox(tools={"t": Library([stall], timeout=600)}) as box, asyncio.timeout(60):
            task = asyncio.create_task(box.run("from lib import t\nt.stall()"))
            await began.wait()
            task.cancel()
            await stopped.wait()
            self.assertEqual((await box.run("print(2)")).logs, ["2"])

    async def test_a_bad_option_raises(self):
        with self.assertRaisesRegex(UsageError, "shel"):
            async with AsyncSandbox(allow=["shel"]):
                pass


unittest.main()
