import { views } from "gg";

views.openText("marker", "MARKER");
