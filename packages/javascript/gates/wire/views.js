import { files, views } from "gg";

files.writeFile("view.txt", "one\ntwo\nthree\n");
views.openFile("view.txt");
views.openFile("view.txt", { offset: 2, limit: 1, maxLineChars: 80 });
views.openText("total", "12 €");
views.openDocsView("files.tree");
views.close("total");
