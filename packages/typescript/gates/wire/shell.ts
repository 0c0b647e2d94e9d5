import { shell } from "gg";

shell.run("true");
shell.run("exit 3", { timeoutSecs: 20.5 });
shell.run("cat", { stdin: "café" });
