import asyncio


async def fetch():
    await asyncio.sleep(0)
    raise LookupError("nothing came")  ### program_throw "LookupError: nothing came"


asyncio.run(fetch())
