// Sieves for primes, finds an edit distance, and sorts and counts numbers.
declare const console: { log(...values: unknown[]): void };

const SIZE = 150_000;
const LENGTH = 600;

const start = Date.now();
const composite = new Uint8Array(10 * SIZE);
let primes = 0;
for (let i = 2; i < composite.length; i++) {
  if (!composite[i]) {
    primes++;
    for (let multiple = 2 * i; multiple < composite.length; multiple += i) composite[multiple] = 1;
  }
}

const numbers: number[] = [];
for (let seed = 1; numbers.length < SIZE; ) {
  seed = (seed * 48271) % 2147483647;
  numbers.push(seed);
}

const row = Array.from({ length: LENGTH + 1 }, (_, j) => j);
for (let i = 1; i <= LENGTH; i++) {
  let diagonal = row[0];
  row[0] = i;
  for (let j = 1; j <= LENGTH; j++) {
    const changed = diagonal + Number(numbers[i] % 4 !== numbers[LENGTH + j] % 4);
    diagonal = row[j];
    row[j] = Math.min(changed, row[j] + 1, row[j - 1] + 1);
  }
}

const counts = new Map<number, number>();
for (const number of numbers) counts.set(number % 50_000, (counts.get(number % 50_000) ?? 0) + 1);
numbers.sort((a, b) => a - b);

console.log(
  primes,
  row[LENGTH],
  [...counts.values()].reduce((a, b) => Math.max(a, b)),
  numbers[SIZE / 2],
);
console.log(Date.now() - start);
