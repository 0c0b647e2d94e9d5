import gg

gg.docs.search("edit")
gg.docs.search(modules=["shell"])
gg.docs.search("read", modules=["files", "views"], type="Text", kind=gg.docs.DocKind.FUNCTION, offset=1, limit=5)
gg.docs.close("tree")
gg.docs.close_all()
