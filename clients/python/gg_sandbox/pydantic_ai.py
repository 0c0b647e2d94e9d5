"""A toolset for Pydantic AI."""

from typing import Any

from pydantic_ai import BinaryContent, FunctionToolset

from gg_sandbox import AsyncSandbox, UsageError

_MAX_IMAGES = 4


class SandboxToolset(FunctionToolset[Any]):
    """Gives an agent `run_program`, `search_docs` and `read_docs`, with the sandbox's guide as instructions.

    Args:
        sandbox: Where the programs run. Closing it is the caller's job.
        id: The toolset's id, which durable execution needs.
    """

    def __init__(self, sandbox: AsyncSandbox, *, id: str | None = None) -> None:
        # A program's failure is an ordinary result, so that it uses up none of the agent's retries.
        async def run_program(program: str) -> str | list[str | BinaryContent]:
            """Run one whole program in a sandbox. The result has any error, and what the program showed.

            Args:
                program: The bare source, with no Markdown fence.
            """
            result = await sandbox.run(program)
            images = [view.image for view in result.views if view.image][:_MAX_IMAGES]
            shown = [BinaryContent(image.data, media_type=image.media_type) for image in images]
            return [result.text, *shown] if shown else result.text

        async def search_docs(query: str = "", module: str = "", offset: int = 0) -> str:
            """Find the modules, functions and types that a program can use. With no arguments, list the modules.

            Args:
                query: A few words, or part of a name.
                module: Keep only what is in this module.
                offset: How many hits to skip.
            """
            try:
                return (await sandbox.search_docs(query, module=module, offset=max(offset, 0))).text
            except UsageError as error:
                return str(error)

        async def read_docs(key: str) -> str:
            """Read the signature, documentation and import line of a module, a function or a type.

            Args:
                key: A key from search_docs, or a name.
            """
            try:
                return await sandbox.read_docs(key)
            except UsageError as error:
                return str(error)

        async def guide() -> str:
            return await sandbox.guide()

        super().__init__([run_program, search_docs, read_docs], id=id, instructions=guide)
