import { views } from "gg";

const marker: string = "MARKER";
views.openText("marker", marker);
