import asyncio

import gg


async def main():
    return await asyncio.gather(gg.shell.run.aio("FIRST"), gg.shell.run.aio("SECOND"))


gg.views.open_text("outputs", "".join(result.output for result in asyncio.run(main())))
