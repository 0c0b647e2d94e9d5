import { ApiError, context, core, docs, files, memories, programs, session, shell, skills, tasks, views } from "gg";

EXAMPLE
