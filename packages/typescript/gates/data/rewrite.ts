import { ApiError, files, views } from "gg";

for (const path of files.glob("*")) {
  try {
    const read = files.readFile(path);
    if (read.kind === "text") files.writeFile(path, read.contents.replaceAll("old", "new"));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    views.openText(path, error.message);
  }
}
