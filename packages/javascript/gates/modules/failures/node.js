import * as gg from "gg";
import fs from "node:fs"; // ### transpile_compile "could not load module 'node:fs'"

export const marker = () => fs.readFileSync(gg.files.tree());
