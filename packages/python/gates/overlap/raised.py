import asyncio

from lib import srv


async def main():
    await srv.get_order.aio(7)  ### program_api_error "no such order"


asyncio.run(main())
