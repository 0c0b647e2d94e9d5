const ending = String("ENDING");
console.log("first line");
console.error("complaint");
process.stdout.write("last words");
if (ending === "throw") throw new Error("boom");
if (ending === "exit") process.exit(3);
if (ending === "sleep") await new Promise((resolve) => setTimeout(() => resolve(0), 600_000));
while (ending === "loop");

export {};
