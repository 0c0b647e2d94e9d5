import { files } from "gg";
import vm from "node:vm"; // ### program_unknown_name "(?s)could not load module 'node:vm'.*gg:files.*node:fs"

files.writeFile("sum.txt", vm.runInNewContext("1 + 1"));
