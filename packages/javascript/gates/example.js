import * as gg from "gg";

EXAMPLE
