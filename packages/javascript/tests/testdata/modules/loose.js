import { loose } from "lib:shapes";

loose({});
