interface Order {
  quantity: number;
}

const order: Order = { quantity: "three" }; // ### transpile_compile "TS2322: Type 'string' is not assignable to type 'number'"
