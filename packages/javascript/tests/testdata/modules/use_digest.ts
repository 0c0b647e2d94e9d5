import { digest } from "lib:digest";

console.log(digest("abc").toString("hex"));
