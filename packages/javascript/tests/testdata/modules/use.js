import twice, * as shapes from "lib:shapes";

console.log(shapes.split("a")[0].width(), await shapes.wait(), shapes.limit, twice());
