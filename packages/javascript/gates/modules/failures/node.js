import * as gg from "gg";
import vm from "node:vm"; // ### transpile_compile "could not load module 'node:vm'"

export const marker = () => vm.runInNewContext(gg.files.tree());
