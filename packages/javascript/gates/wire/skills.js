import { ApiError, skills } from "gg";

skills.readSkill("review");
try {
  skills.readSkill("absent");
} catch (error) {
  if (!(error instanceof ApiError) || error.code !== "not-found") throw error;
}
