import { ApiError } from "gg";

export function half(n) {
  if (n % 2 !== 0) throw new ApiError("invalid-argument", "half", `${n} is odd`);
  return n / 2;
}
