import { ApiError } from "gg";
import * as mirror from "lib:mirror";

function refused(words, args) {
  try {
    mirror.send(args);
  } catch (error) {
    if (error instanceof ApiError && error.code === "invalid-argument" && error.message.includes(words)) return;
    throw error;
  }
  throw new Error(`nothing said ${words}`);
}

function sends(args, json) {
  const sent = JSON.stringify(mirror.send(args).structured);
  if (sent !== json) throw new Error(`${sent} was sent, not ${json}`);
}

sends({ count: 1, path: undefined, owner: null }, '{"count":1,"owner":null}');
sends({ count: 1, data: [new Date(0), { k: undefined }] }, '{"count":1,"data":["1970-01-01T00:00:00.000Z",{}]}');
const link = { "to-do": "a", next: { "to-do": "b", next: null } };
sends({ count: 1, link }, `{"count":1,"link":${JSON.stringify(link)}}`);

refused("send: args must be an object such as { count, ", 1);
refused("args.count is required", {});
refused('args cannot have the key "pth"; its keys are count, path', { count: 1, pth: "a" });
refused("args.count must be a whole number, not 1.5", { count: 1.5 });
refused("args.path must be a string, not null", { count: 1, path: null });
refused("args.owner must be a string or null, not 2", { count: 1, owner: 2 });
refused('args.link.next["to-do"] must be one of "a", "b", not "c"', { count: 1, link: { "to-do": "a", next: { "to-do": "c" } } });
refused("args.either[1] must be a boolean, not 1", { count: 1, either: [true, 1] });
refused("args.data.k[0] must be a JSON value, not NaN", { count: 1, data: { k: [Number.NaN] } });
refused("args.data must be a JSON value, not a Map", { count: 1, data: new Map() });
link.next = link;
refused("holds itself", { count: 1, link });
