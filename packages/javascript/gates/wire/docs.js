import { docs } from "gg";

docs.search("edit");
docs.search({ modules: ["shell"] });
docs.search("read", { modules: ["files", "views"], type: "Text", kind: "function", offset: 1, limit: 5 });
docs.close("tree");
docs.closeAll();
