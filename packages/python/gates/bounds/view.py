import gg

gg.views.open_text("large", "x" * int("SIZE"))
