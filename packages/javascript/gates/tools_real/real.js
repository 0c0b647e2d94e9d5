import * as everything from "lib:everything";
import * as filesystem from "lib:filesystem";

console.log(everything.echo({ message: "hi" }).text);
console.log(everything.getStructuredContent({ location: "Chicago" }).conditions);
console.log(filesystem.readTextFile({ path: "note.txt" }).content);
