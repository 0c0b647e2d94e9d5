import fs from "node:fs";

const attempts = [
  () => fs.unlinkSync("removed.txt"),
  () => fs.renameSync("renamed.txt", "TARGETS/moved"),
  () => fs.closeSync(fs.openSync("truncated.txt", fs.constants.O_RDONLY | fs.constants.O_TRUNC)),
  () => fs.truncateSync("truncated.txt"),
  () => {
    fs.linkSync("linked.txt", "TARGETS/link");
    fs.writeFileSync("TARGETS/link", "changed");
  },
];
for (const attempt of attempts) {
  try {
    attempt();
  } catch {}
}
