import * as srv from "lib:srv";

const order = srv.getOrder.async({ id: 7 }); // ### program_api_error "no such order"
await order;
