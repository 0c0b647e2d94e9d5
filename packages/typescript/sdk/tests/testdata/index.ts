import { memories, views } from "gg";

views.openText("usage", JSON.stringify(memories.createMemory("menu", "Drinks", "Tea.")));
