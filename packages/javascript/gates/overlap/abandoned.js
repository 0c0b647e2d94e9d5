import * as srv from "lib:srv";

void srv.getOrder.async({ id: 1 });
await new Promise((resolve) => setTimeout(resolve, 20));
throw new Error("enough");
