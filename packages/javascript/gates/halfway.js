import * as gg from "gg";

gg.files.writeFile("file", "after");
gg.views.openText("marker", "seen");
throw new Error("halfway");
