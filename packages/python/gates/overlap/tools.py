import asyncio

from lib import srv

import gg


async def main():
    return await asyncio.gather(*(srv.get_order.aio(i) for i in range(48)), return_exceptions=True)


orders = asyncio.run(main())
gg.views.open_text("totals", " ".join("failed" if isinstance(o, gg.ApiError) else str(o["total"]) for o in orders))
