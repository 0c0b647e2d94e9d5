import { files } from "gg";

const read = files.readFile("a.txt", { limt: 2 });
console.log(read.contents);
