import gg

IMPORT

gg.views.open_text("marker", ACCESS())
