import { tasks } from "gg";

tasks.addTask("plan", "Plan it");
tasks.addTask("build", "Build it", { description: "Two parts", blockedBy: ["plan"] });
tasks.addTask("ship", "Ship it", { blockedBy: ["plan", "build"] });
tasks.updateTask("plan", { title: "Plan it well" });
tasks.updateTask("plan", { description: "In détail", status: "in_progress" });
tasks.updateTask("plan", { description: null, status: "done" });
tasks.updateTask("plan", { description: "", status: "pending" });
tasks.setBlockedBy("ship", ["build"]);
tasks.setBlockedBy("ship", []);
tasks.completeTask("build");
tasks.removeTask("ship");
