import { digest } from "lib:digest";

digest("abc").toText();
