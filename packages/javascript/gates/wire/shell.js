import { shell } from "gg";

shell.run("true");
shell.run("exit 3", { timeoutSecs: 20.5 });
shell.run("cat", { stdin: "café" });
const server = shell.start("echo prêt; sleep 60");
shell.read(server, { until: "prêt", timeoutSecs: 20.5 });
shell.read(server);
shell.stop(server);
