"""The real frameworks, each with a scripted model on loopback."""

import json
import tempfile
import threading
import unittest
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pydantic_ai
import smolagents
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.providers.openai import OpenAIProvider

from gg_sandbox import AsyncSandbox
from gg_sandbox.pydantic_ai import SandboxToolset
from gg_sandbox.smolagents import SandboxExecutor


def price(item: str) -> float:
    """Gives an item's price.

    Args:
        item: Its name.
    """
    return {"tea": 2.5, "jam": 4.0}[item]


def scripted(test, *replies):
    """Returns a model's base URL, and the list that its requests go into."""
    requests = []

    class Model(BaseHTTPRequestHandler):
        def do_POST(self):
            requests.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            choice = {
                "index": 0,
                "finish_reason": "stop",
                "message": {"role": "assistant", **replies[len(requests) - 1]},
            }
            usage = {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2}
            body = {
                "id": "1",
                "object": "chat.completion",
                "created": 1,
                "model": "m",
                "choices": [choice],
                "usage": usage,
            }
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

        def log_message(self, *_): ...

    server = test.enterContext(HTTPServer(("127.0.0.1", 0), Model))
    threading.Thread(target=server.serve_forever).start()
    test.addCleanup(server.shutdown)
    return f"http://127.0.0.1:{server.server_port}/v1", requests


def workspace(test):
    folder = Path(test.enterContext(tempfile.TemporaryDirectory()))
    (folder / "order.csv").write_text("item,count\ntea,2\njam,1\n")
    return folder


class Smolagents(unittest.TestCase):
    def test_an_agent_finishes_a_task(self):
        steps = [
            "import csv\nwith open('order.csv') as f:\n    rows = list(csv.DictReader(f))\nlen(rows)",
            "def cost(row):\n    return price(row['item']) * row['count'] * rate\n"
            "print('trying')\nsum(map(cost, rows))",
            "for row in rows:\n    row['count'] = int(row['count'])\n"
            "final_answer({'total': sum(map(cost, rows))})\n1 / 0",
        ]
        url, requests = scripted(self, *({"content": f"Thought: go on.\n<code>\n{step}\n</code>"} for step in steps))
        model = smolagents.OpenAIModel("m", api_base=url, api_key="dummy")
        executor = SandboxExecutor(workspace=workspace(self))
        with smolagents.CodeAgent([smolagents.tool(price)], model, executor=executor, verbosity_level=-1) as agent:
            self.assertEqual(agent.run("Price the order.", additional_args={"rate": 2}), {"total": 18})
        seen = [json.dumps(request["messages"][-2:]) for request in requests]
        self.assertIn(r"Last output from code snippet:\n2", seen[1])
        self.assertNotIn("cannot be kept", seen[1])
        for words in "trying", "TypeError", r"\"<step 2>\", line 2, in cost":
            self.assertIn(words, seen[2])

    def test_what_a_step_defines_lasts(self):
        executor = SandboxExecutor(workspace=workspace(self), timeout=5)
        self.addCleanup(executor.cleanup)
        executor(
            "import dataclasses, re\nimport pandas as pd\n@dataclasses.dataclass\nclass P:\n    x: int\n"
            "p, n, word, table = P(1), 1, re.compile('a+'), pd.read_csv('order.csv')\nsame = [p]\nget = lambda: n"
        )
        last = executor("n = 2\n[get(), same[0] is p, isinstance(p, P), word.match('aab')[0], table['count'].sum()]")
        self.assertEqual(last.output, [2, True, True, "aa", 3])
        self.assertEqual(executor("g = (i for i in [1])").logs, "[g cannot be kept for the next step]\n")
        self.assertRaisesRegex(ValueError, "SyntaxError", executor, "n = = 3")
        self.assertRaisesRegex(
            ValueError, 'last\\):\n  File "<step 5>", line 3', executor, "print('began')\nimport time\ntime.sleep(60)"
        )
        self.assertEqual(executor.state["_print_outputs"], "began\n")
        self.assertEqual(executor("n").output, 2)


class PydanticAI(unittest.IsolatedAsyncioTestCase):
    async def test_an_agent_finishes_a_task(self):
        def call(name, **arguments):
            return {
                "tool_calls": [
                    {"id": name, "type": "function", "function": {"name": name, "arguments": json.dumps(arguments)}}
                ]
            }

        program = "import csv\nfrom lib import shop\nrows = csv.DictReader(open('order.csv'))\n"
        url, requests = scripted(
            self,
            call("search_docs", query="price"),
            call("read_docs", key="lib.shop.cost"),
            call("run_program", program=program + "shop.cost('tea')"),
            call("run_program", program=program + "print(sum(shop.price(r['item']) * int(r['count']) for r in rows))"),
            {"content": "It costs 9."},
        )
        model = OpenAIChatModel("m", provider=OpenAIProvider(base_url=url, api_key="dummy"))
        async with AsyncSandbox(workspace=workspace(self), tools={"shop": [price]}) as box:
            result = await pydantic_ai.Agent(model, toolsets=[SandboxToolset(box)]).run("Price the order.")
        self.assertEqual(result.output, "It costs 9.")
        self.assertIn("price(item: str)", requests[0]["messages"][0]["content"])
        for request, words in zip(requests[1:], ["lib.shop.price", "cost", "line 4", "9.0"], strict=True):
            self.assertIn(words, request["messages"][-1]["content"])


unittest.main()
