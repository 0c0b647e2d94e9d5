import * as gg from "gg";
IMPORT

gg.views.openText("marker", ACCESS());
