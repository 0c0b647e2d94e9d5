import { files, session, shell, views } from "gg";

files.writeFile("dot.gif", "GIF89a\x01\0\x01\0\0\0\0;");
const image = files.readFile("dot.gif");
const results = {
  written: files.writeFile("d/a.txt", "café\nn!\n"),
  read: files.readFile("d/a.txt", { offset: 2, limit: Infinity }),
  image: image.kind === "image" && image.mediaType,
  entries: files.listDir("d"),
  matches: files.search("caf", { path: undefined }),
  exited: shell.run("echo hi; exit 3"),
  killed: shell.run("kill -9 $$"),
  closed: views.close("nothing"),
};
views.openText("results", JSON.stringify(results));
session.finish("done");
