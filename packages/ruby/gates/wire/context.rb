require "gg"

GG::Context.evict_file_view
GG::Context.evict_file_view("view.txt")
GG::Context.archive_thread([1..3, 5...9])
GG::Context.search_archive("error")
GG::Context.compact("Half done.")
GG::Context.compact("Nearly done.", files: %w[a.txt b.txt])
