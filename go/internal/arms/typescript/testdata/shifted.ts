interface Shape {
  width: number;
}

function area(shape: Shape): number {
  return shape.width ** 2;
}

function label(shape: Shape): unknown[] {
  return ["größe 🦀🦀🦀🦀", area(shape)];
}

label({ width: 2 });

// A decorator makes tsc emit helpers above the program.
@((value: unknown, _context: unknown) => console.log(value))
export class Square {}
