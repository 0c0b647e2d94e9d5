import { context, files, memories, programs, skills, tasks, views } from "gg";

tasks.addTask("a", "First");
memories.createMemory("menu", "Drinks", "Café, then more café.");
files.writeFile("a.txt", "one\n");
views.openFile("a.txt");
const evicted = context.evictFileView();
const hits = memories.searchMemories(["café", "tea", "drinks"]);
const history = programs.history();
const results = {
  added: tasks.addTask("b", "Second"),
  removed: tasks.removeTask("a"),
  hits: structuredClone(hits),
  body: hits[0]?.read(),
  edited: memories.editMemory("menu", "more café", "tea"),
  deleted: memories.deleteMemory("menu").count,
  evicted: { items: evicted.items, paths: evicted.paths, told: evicted.detail.includes(` ${evicted.reclaimedTokens} tokens`) },
  unarchived: context.searchArchive("needle"),
  archived: context.archiveThread([{ from: 0, to: Infinity }]).items,
  found: context.searchArchive("needle").hits.map(({ seq, role, text }) => [seq, role, text.includes("The Needle is here.")]),
  skill: skills.readSkill("review").trim(),
  history: history.map((entry) => ({ ...entry, error: entry.error?.includes("on purpose") })),
  source: history[0]?.source(),
};
views.openText("results", JSON.stringify(results));
programs.rerun('import { session } from "gg"; session.finish("again");');
