interface Alarm {
  reason: string;
}

const alarm: Alarm = { reason: "too late" };
setTimeout(() => {
  throw new Error(alarm.reason); // ### program_throw "Error: too late"
}, 1);
