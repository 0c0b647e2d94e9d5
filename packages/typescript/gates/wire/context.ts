import { context } from "gg";

context.evictFileView();
context.evictFileView("view.txt");
context.archiveThread([
  { from: 1, to: 3 },
  { from: 5, to: 8 },
]);
context.searchArchive("error");
context.compact("Half done.");
context.compact("Nearly done.", ["a.txt", "b.txt"]);
