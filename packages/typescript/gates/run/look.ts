import { docs, shell, views } from "gg";

docs.search("edit");
views.openDocsView("files.edit_file");
views.openText("test", shell.run("sh test.sh").output);
