import { check } from "gg:arguments";
import { files } from "gg-internal:host";

document.title;
fetch("notes.md");
new Intl.DurationFormat();
Temporal.Now;
Atomics.notify;
