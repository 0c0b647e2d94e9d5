import { views } from "gg";

views.openText("large", "x".repeat(Number("SIZE")));
