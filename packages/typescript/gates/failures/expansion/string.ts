type Double<T extends string> = T extends "" ? never : Double<`${T}${T}`>; // ###? transpile_compile "used up its (2 GiB of memory|15s of processor time)"
export const never: Double<"x"> = "x";
