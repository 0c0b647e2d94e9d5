import { files, shell } from "gg";
import * as fs from "node:fs";

// Each step is [door, action, path, other path, text]. Many fail, which is as good a turn as any.
for (const [door, action, a, b, text] of steps) {
  const doors = [
    [
      () => files.writeFile(a, text),
      () => files.remove(a, { recursive: true }),
      () => files.move(a, b),
      () => files.makeDir(a),
      () => files.setMode(a, 0o750),
    ],
    [
      () => fs.appendFileSync(a, text),
      () => fs.rmSync(a, { recursive: true }),
      () => fs.renameSync(a, b),
      () => fs.mkdirSync(a, { recursive: true }),
      () => fs.writeFileSync(a, `\0${text}`),
    ],
    [
      () => shell.run(`echo ${text} >> ${a}`),
      () => shell.run(`rm -rf ${a}`),
      () => shell.run(`ln -s ${b} ${a}`),
      () => shell.read(shell.start(`echo ${text} > ${a}`), { timeoutSecs: 60 }),
      () => shell.run(`chmod 711 ${a}`),
    ],
  ];
  try {
    doors[door][action]();
  } catch {}
}
