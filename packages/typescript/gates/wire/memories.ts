import { memories } from "gg";

memories.writeMemory("style", "How to write", "Use tabs.");
memories.writeMemory("tools", "What to run", "Run make.", { code: " ", onUse: "\n" });
memories.updateMemory("style", "How to indent", "Use spaces.");
memories.updateMemory("tools", "What to build with", "Run ninja.", { code: " ", onUse: "\n" });
memories.createMemory("menu", "What to drink", "Café au lait.");
memories.createMemory("hours", "When to come", "From nine.", { code: " ", onUse: "\n" });
memories.readMemory("menu");
memories.editMemory("menu", "au lait", "noir");
memories.searchMemories(["noir", "nine"]);
memories.deleteMemory("hours");
