// Shows the ten Markdown files in the workspace that have the most headings.
import { files, views } from "gg";

const ranking = files
  .glob("**/*.md", { skipIgnored: true })
  .map((path) => ({ path, headings: files.search("^#+ ", { path }).length }))
  .sort((a, b) => b.headings - a.headings);

const rows = ranking.slice(0, 10).map(({ path, headings }) => `${String(headings).padStart(4)}  ${path}`);
views.openText("Headings", [...rows, `Markdown files: ${ranking.length}.`].join("\n"));
