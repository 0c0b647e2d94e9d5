import unittest
from pathlib import Path

import gg
from gg.context import ArchiveSearch
from gg.memories import MemoryHit, MemoryUsage
from gg.tasks import TaskUsage

check = unittest.TestCase()

assert gg.tasks.add_task("a", "First") == TaskUsage(1, 100)
assert gg.tasks.add_task("b", "Second", description="Soon", blocked_by=iter(["a"])) == TaskUsage(2, 100)
gg.tasks.update_task("b", status="in_progress")
assert gg.tasks.remove_task("a") == TaskUsage(1, 100)
with check.assertRaisesRegex(gg.ApiError, "status must be one of pending, in_progress, done, and is 'busy'"):
    gg.tasks.update_task("b", status="busy")
with check.assertRaisesRegex(TypeError, "blocked_by must be a list, not str"):
    gg.tasks.set_blocked_by("b", "a")

assert gg.memories.write_memory("menu", "Drinks", "Café, café") == MemoryUsage(1, 64, 10, None, None, None)
(hit,) = gg.memories.search_memories(["CAFÉ", "tea"])
assert hit == MemoryHit("menu", "Drinks", ["CAFÉ"], 2, "Café, café"), hit
assert hit.read() == "Café, café"
with check.assertRaisesRegex(gg.ApiError, r'(?s)invalid_argument.*"bad_code.py", line 2.*SyntaxError'):
    gg.memories.write_memory("bad-code", "Broken", "None", code="x = 1\ndef f(:")
assert gg.memories.delete_memory("menu").count == 0

assert gg.skills.read_skill("shapes") == "About shapes."

Path("seen.txt").write_text("a needle\n")
gg.views.open_file("seen.txt")
freed = gg.context.evict_file_view(Path("seen.txt"))
assert (freed.items, freed.paths) == (1, ["seen.txt"]) and freed.reclaimed_tokens > 0, freed
assert gg.context.search_archive("needle") == ArchiveSearch(True, [])
assert gg.context.archive_thread([[1, 1]]).items == 1
(found,) = gg.context.search_archive("NEEDLE").hits
assert (found.seq, found.role) == (1, "user") and "an earlier needle" in found.text, found
with check.assertRaisesRegex(TypeError, r"spans\[0\] must be a \(from, to\) tuple, not int"):
    gg.context.archive_thread((1, 3))
with check.assertRaisesRegex(TypeError, r"spans\[0\] must be a \(from, to\) tuple, and has 3 items"):
    gg.context.archive_thread([(1, 2, 3)])
with check.assertRaisesRegex(gg.ApiError, r"spans\[0\]\[1\] cannot be negative"):
    gg.context.archive_thread([(1, -1)])

(entry,) = gg.programs.history()
assert (entry.turn, entry.lines, entry.chars, entry.ok) == (1, 4, len(entry.source()), False), entry
assert "ZeroDivisionError" in entry.error
gg.programs.rerun(entry.source().replace("// 0", "// 2"))
