import { ApiError, core, files, session, shell, views } from "gg";

EXAMPLE
