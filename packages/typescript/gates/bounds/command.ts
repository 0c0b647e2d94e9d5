import { shell } from "gg";

shell.run("yes");
