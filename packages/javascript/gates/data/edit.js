import { files } from "gg";

for (let i = 0; i < 100; i++) files.editFile("shared.txt", `<NAME ${i}>`, `[NAME ${i}]`);
