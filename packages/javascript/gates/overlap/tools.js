import * as srv from "lib:srv";
import * as gg from "gg";

const orders = await Promise.allSettled(Array.from({ length: 48 }, (_, id) => srv.getOrder.async({ id })));
gg.views.openText("totals", orders.map((order) => (order.status === "fulfilled" ? order.value.total : "failed")).join(" "));
