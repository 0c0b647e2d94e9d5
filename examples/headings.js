// Shows the ten Markdown files in the workspace that have the most headings.
import { files, views } from "gg";

function* markdownFiles(directory) {
  for (const { name, kind } of files.listDir(directory)) {
    const path = directory === "." ? name : `${directory}/${name}`;
    if (kind === "directory" && !name.startsWith(".") && name !== "node_modules") yield* markdownFiles(path);
    if (kind === "file" && name.endsWith(".md")) yield path;
  }
}

const ranking = [...markdownFiles(".")]
  .map((path) => ({ path, headings: files.search("^#+ ", { path, limit: 200 }).length }))
  .sort((a, b) => b.headings - a.headings);

const rows = ranking.slice(0, 10).map(({ path, headings }) => `${String(headings).padStart(4)}  ${path}`);
views.openText("Headings", [...rows, `Markdown files: ${ranking.length}.`].join("\n"));
