require "gg"

GG::Memories.write_memory("style", "How to write", "Use tabs.")
GG::Memories.write_memory("tools", "What to run", "Run make.", code: " ", on_use: "\n")
GG::Memories.update_memory("style", "How to indent", "Use spaces.")
GG::Memories.update_memory("tools", "What to build with", "Run ninja.", code: " ", on_use: "\n")
GG::Memories.create_memory("menu", "What to drink", "Café au lait.")
GG::Memories.create_memory("hours", "When to come", "From nine.", code: " ", on_use: "\n")
GG::Memories.read_memory("menu")
GG::Memories.edit_memory("menu", "au lait", "noir")
GG::Memories.search_memories(["noir", "nine"])
GG::Memories.delete_memory("hours")
