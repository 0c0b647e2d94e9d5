import gg

gg.views.open_text("earlier", "an earlier needle")
print(42 // 0)
