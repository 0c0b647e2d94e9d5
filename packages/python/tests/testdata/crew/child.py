import gg

gg.session.finish("Done.")
