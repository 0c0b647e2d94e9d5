import { files } from "gg";

const path = "notes/café.txt";
files.writeFile(path, "one\ntwo\nthree 🦀\n");
files.readFile(path);
files.readFile(path, { offset: 2, limit: 1 });
files.editFile(path, "two", "2");
files.listDir("notes");
files.tree();
files.tree({ path: "notes", depth: 3 });
files.search("one");
files.search("t.*e", { path: "notes", limit: 7 });
