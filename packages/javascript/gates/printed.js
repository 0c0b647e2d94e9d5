const ending = String("ENDING");
console.log("first line");
console.error("complaint");
console.log("last words");
if (ending === "throw" || ending === "exit") throw new Error("boom");
if (ending === "sleep") await new Promise((resolve) => setTimeout(() => resolve(0), 600_000));
while (ending === "loop");

export {};
