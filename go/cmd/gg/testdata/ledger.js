import { session, shell } from "gg";

if (turn > last) {
  session.finish("The ledger is kept.");
} else {
  for (const step of "abc") {
    shell.run(`echo ${turn}${step} >> ledger; sleep 0.005`);
  }
}
