import { ApiError, core, docs, files, session, shell, views } from "gg";

EXAMPLE
