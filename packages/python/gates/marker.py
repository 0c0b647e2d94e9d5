import gg

gg.views.open_text("marker", "MARKER")
