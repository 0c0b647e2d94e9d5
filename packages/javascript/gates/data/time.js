import { views } from "gg";

const local = new Date(1767297600 * 1000);
views.openText("time", `${local.getDate()} ${local.getHours()} ${new Date(2026, 2, 8, 5).getTime() / 1000}`);
