import asyncio

asyncio.run(asyncio.sleep(3600))  ### sandbox_timeout "(?i)time"
