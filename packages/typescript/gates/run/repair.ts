import { files, session, shell } from "gg";

files.editFile("sum.sh", " - ", " + ");
if (shell.run("sh test.sh").exitCode === 0) {
  session.finish("The test passes.");
}
