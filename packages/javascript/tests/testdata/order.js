const late = Promise.reject(new Error("handled before the jobs drain"));
setTimeout((word) => console.log(word), 60, "last timer");
clearTimeout(setTimeout(() => console.log("cleared"), 3_600_000));
let ticks = 0;
const interval = setInterval(() => {
  if (++ticks === 3) clearInterval(interval);
}, 0);
setTimeout(() => {
  console.log("first timer");
  queueMicrotask(() => console.log("its microtask"));
});
setTimeout(() => console.log("second timer"));
queueMicrotask(() => console.log("microtask"));
console.log("body");
await null;
await late.catch(() => console.log("caught"));
while (ticks < 3) await new Promise((resolve) => setTimeout(resolve));
await new Promise((resolve) => setTimeout(resolve, 70));
console.log(ticks);
