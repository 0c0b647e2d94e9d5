// Ranks the workspace's files by how many of their lines hold a TODO, and shows the ranking.
import { files, views } from "gg";

const matches = files.search(String.raw`\bTODO\b`);
const counts = new Map<string, number>();
for (const { path } of matches) counts.set(path, (counts.get(path) ?? 0) + 1);

const rows = [...counts].sort(([, a], [, b]) => b - a).map(([path, lines]) => `${String(lines).padStart(5)}  ${path}`);
rows.push(`Files with a TODO: ${counts.size}.`);
views.openText("TODO ranking", rows.join("\n"));
