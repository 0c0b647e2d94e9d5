// An editor, on the official client. It starts gg acp twice, and checks what it is told. acp_test.go scripts the model.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { Readable, Writable } from "node:stream";
import * as acp from "@agentclientprotocol/sdk";

const [cwd, everything, gg, ...args] = process.argv.slice(2);
const { agent, client } = acp.methods;
const mcpServers = [{ name: "everything", command: process.execPath, args: [everything], env: [{ name: "WORD", value: `\${literal}` }] }];
const note = () => readFileSync(`${cwd}/note`, "utf8");

let updates = [];
let onUpdate = () => {};
let onQuestion = () => assert.fail("nothing was to be asked");
const of = (kind) => updates.filter((update) => update.sessionUpdate === kind);
const text = (kind) =>
  of(kind)
    .map((update) => update.content.text)
    .join("");
const diffs = () => of("tool_call_update").flatMap((update) => update.content?.filter((part) => part.type === "diff") ?? []);
const choose = (request, kind) => ({ outcome: { outcome: "selected", optionId: request.options.find((o) => o.kind === kind).optionId } });

async function withGG(work) {
  const child = spawn(gg, args, { stdio: ["pipe", "pipe", "inherit"] });
  await acp
    .client({ name: "editor" })
    .onNotification(client.session.update, ({ params }) => {
      updates.push(params.update);
      onUpdate(params.update);
    })
    .onRequest(client.session.requestPermission, ({ params }) => onQuestion(params))
    .connectWith(acp.ndJsonStream(Writable.toWeb(child.stdin), Readable.toWeb(child.stdout)), async (peer) => {
      const { agentCapabilities } = await peer.request(agent.initialize, { protocolVersion: acp.PROTOCOL_VERSION, clientCapabilities: {} });
      assert.equal(agentCapabilities.loadSession, true);
      await work(peer, async (sessionId, words, ...more) => {
        updates = [];
        const { stopReason } = await peer.request(agent.session.prompt, { sessionId, prompt: [{ type: "text", text: words }, ...more] });
        await new Promise(setImmediate);
        return stopReason;
      });
    });
  child.stdin.end();
  assert.deepEqual(await once(child, "exit"), [0, null]);
}

let id = "";
await withGG(async (peer, say) => {
  const offered = new Promise((resolve) => (onUpdate = resolve));
  ({ sessionId: id } = await peer.request(agent.session.new, { cwd, mcpServers }));
  assert.ok((await offered).availableCommands.some((command) => command.name === "undo"));

  // A task.
  assert.equal(await say(id, "Edit", { type: "resource_link", name: "note", uri: `file://${cwd}/note` }), "end_turn");
  assert.equal(text("agent_thought_chunk"), "It is short.");
  assert.equal(text("agent_message_chunk"), `I will edit it.\n\nThe server has \${literal}`);
  assert.ok(of("agent_message_chunk").length > 2, "the reply came in pieces");
  assert.match(of("tool_call")[0].rawInput.program, /write_file/);
  assert.deepEqual(
    of("tool_call_update").map((update) => update.status),
    ["in_progress", "completed"],
  );
  assert.deepEqual(diffs(), [{ type: "diff", path: `${cwd}/note`, oldText: "old\n", newText: "one\n" }]);

  // An interruption, while a question is open.
  onQuestion = async () => {
    await peer.notify(agent.session.cancel, { sessionId: id });
    return { outcome: { outcome: "cancelled" } };
  };
  assert.equal(await say(id, "Wait"), "cancelled");
  assert.equal(of("tool_call_update").at(-1).status, "failed");
  assert.ok(!existsSync(`${cwd}/waited`));

  // A follow-up, with a refusal and then an approval.
  const answers = ["reject_once", "allow_always"];
  onQuestion = (request) => {
    assert.equal(request.toolCall.toolCallId, of("tool_call").at(-1).toolCallId);
    assert.match(JSON.stringify(request.toolCall.content), /echo two/);
    return choose(request, answers.shift());
  };
  assert.equal(await say(id, "Two"), "end_turn");
  assert.equal(text("agent_message_chunk"), "**Gave up:** No more.");
  assert.deepEqual([answers, note()], [[], "two\n"]);

  // An undo.
  await say(id, "/undo");
  assert.match(text("agent_message_chunk"), /Undid "Two"/);
  assert.equal(note(), "one\n");

  await assert.rejects(say("nonesuch", "Hello"), /is not open/);
  await assert.rejects(say(id, " "), /blank/);
  await assert.rejects(peer.request(agent.session.new, { cwd: "/", mcpServers: [] }), /open a project/);
});

await withGG(async (peer, say) => {
  const { sessions } = await peer.request(agent.session.list, { cwd });
  assert.deepEqual(
    sessions.map(({ sessionId, title }) => [sessionId, title]),
    [[id, "Edit note"]],
  );
  await assert.rejects(peer.request(agent.session.load, { sessionId: "nonesuch", cwd, mcpServers }), /there is no run/);
  updates = [];
  await peer.request(agent.session.load, { sessionId: id, cwd, mcpServers });
  await new Promise(setImmediate);
  assert.equal(text("user_message_chunk"), "Edit noteWaitTwo");
  assert.equal(of("tool_call").length, 4);
  assert.deepEqual(
    diffs().map((diff) => diff.newText),
    ["one\n", "two\n"],
  );
  assert.equal(await say(id, "Well?"), "end_turn");
  assert.equal(text("agent_message_chunk"), "Which one?");
  await assert.rejects(say(id, "The first"), /model_error: .*no more steps/);
});
