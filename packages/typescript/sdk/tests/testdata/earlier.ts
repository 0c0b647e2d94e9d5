import { views } from "gg";

views.openText("clue", "The Needle is here.");
throw new Error("on purpose");
