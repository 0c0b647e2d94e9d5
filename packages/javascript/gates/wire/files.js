import { files } from "gg";

files.writeFile("notes/café.txt", "one\ntwo\nthree 🦀\n");
files.readFile("notes/café.txt");
files.readFile("notes/café.txt", { offset: 2, limit: 1 });
files.editFile("notes/café.txt", "two", "2");
files.listDir("notes");
files.tree();
files.tree({ path: "notes", depth: 3 });
files.search("one");
files.search("t.*e", { path: "notes", limit: 7 });
