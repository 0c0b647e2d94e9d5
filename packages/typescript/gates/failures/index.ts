interface Row {
  name: string;
}

const rows: Row[] = [{ name: "first" }];
const last: number = rows.length;
console.log(rows[last].name); // ### program_throw "TypeError: cannot read property 'name' of undefined"
