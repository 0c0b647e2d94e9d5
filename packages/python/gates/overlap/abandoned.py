import asyncio

from lib import srv


async def main():
    await asyncio.wait_for(srv.get_order.aio(1), 0.02)


asyncio.run(main())
