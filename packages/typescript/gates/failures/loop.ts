interface Counter {
  ticks: number;
}

const counter: Counter = { ticks: 0 };
while (counter.ticks >= 0) counter.ticks++; // ### sandbox_timeout "(?i)time"
