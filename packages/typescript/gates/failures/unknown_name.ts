interface Host {
  name: string;
}

declare const host: Host;

console.log("starting");
console.log(host.name); // ### program_unknown_name "ReferenceError: host is not defined"
