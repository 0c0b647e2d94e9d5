from datetime import datetime

import gg

local = datetime.fromtimestamp(1767297600)
gg.views.open_text("time", f"{local.day} {local.hour} {datetime(2026, 3, 8, 5).timestamp():.0f}")
