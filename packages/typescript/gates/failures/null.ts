interface Link {
  value: number;
  next: Link | null;
}

function second(link: Link): number {
  return link.next!.value; // ### program_throw "TypeError: cannot read property 'value' of null"
}

second({ value: 1, next: null });
