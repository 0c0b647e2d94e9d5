import * as gg from "gg";

const results = await Promise.all([gg.shell.run.async("FIRST"), gg.shell.run.async("SECOND")]);
gg.views.openText("outputs", results.map((result) => result.output).join(""));
