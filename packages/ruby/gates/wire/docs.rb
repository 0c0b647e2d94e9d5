require "gg"

GG::Docs.search("edit")
GG::Docs.search(modules: ["shell"])
GG::Docs.search("read", modules: %w[files views], type: "Text", kind: :function, offset: 1, limit: 5)
GG::Docs.close("tree")
GG::Docs.close_all
