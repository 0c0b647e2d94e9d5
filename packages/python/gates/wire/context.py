import gg

gg.context.evict_file_view()
gg.context.evict_file_view("view.txt")
gg.context.archive_thread([(1, 3), (5, 8)])
gg.context.search_archive("error")
gg.context.compact("Half done.")
gg.context.compact("Nearly done.", files=["a.txt", "b.txt"])
