/**
 * Hand work to other agents, or carry on as another one.
 *
 * A subagent works at the same time as you and in the same workspace, so give each its own files to change.
 *
 * @module
 */

import { delegation as host } from "gg-internal:host";
import { check, listOf, optional, optionsOf, text } from "./arguments.js";
import { unwrap, withMethod } from "./results.js";

/** An agent that you have started. */
export interface AgentHandle {
  /** The id by which you wait for it or send it a message. */
  id: string;
  /** The name of its profile. */
  slot: string;
  /** The model that it runs on. */
  modelId: string;
  /**
   * Sends this agent a message, which it reads at its next turn.
   *
   * @param message The text, in at most 64 KiB.
   * @throws {ApiError} `conflict` if the agent has ended, and `invalid-argument` if the message is blank.
   * @operation delegation.send_message
   */
  send(message: string): void;
}

/**
 * How an agent ended.
 *
 * @value completed It finished its work.
 * @value exhausted It used up its turns.
 * @value timed_out It ran out of time.
 * @value model_error Its model could not be reached, or failed.
 * @value auth_error Its model's provider refused the key.
 * @value limit_exceeded It reached another of the run's limits.
 * @value gave_up It could not do its task, and its summary says why.
 */
export type AgentStatus = "completed" | "exhausted" | "timed_out" | "model_error" | "auth_error" | "limit_exceeded" | "gave_up";

/** What came of a subagent. */
export interface AgentResult {
  /** Its id. */
  id: string;
  /** How it ended. Absent if it never started, or was stopped. */
  status?: AgentStatus;
  /** What it said when it finished, or else why it did not finish. */
  summary: string;
}

/** A subagent's work, in your own words. */
export interface PromptBrief {
  /** All that it needs to know, in at most 64 KiB. */
  prompt: string;
}

/** A subagent's work, as an issue on the board describes it. */
export interface IssueBrief {
  /** The issue's id. */
  issueId: string;
}

function withSend(handle: Omit<AgentHandle, "send">): AgentHandle {
  return withMethod(handle, "send", (message: string) => sendMessage(handle.id, message));
}

/**
 * Starts a subagent, and returns without waiting for it.
 *
 * It sees its brief and none of your conversation. Start several before you wait, and they work at the same time.
 *
 * ```
 * import * as gg from "gg";
 *
 * gg.delegation.spawnSubagent("builder", { prompt: "Make the tests in parser/ pass." });
 * gg.delegation.spawnSubagent("builder", { prompt: "Make the tests in printer/ pass." });
 * for (const result of gg.delegation.waitForSubagents()) {
 *   gg.views.openText(result.id, `${result.status}: ${result.summary}`);
 * }
 * ```
 *
 * @param agent The agent on your roster to start.
 * @param brief Its work: either `{ prompt }` or `{ issueId }`, never both.
 * @throws {ApiError} `invalid-argument` if the agent is not on your roster, the prompt is blank, or the brief has both
 * keys or neither, `not-found` if there is no such issue, and `limit-exceeded` if agents may nest no deeper or the
 * prompt is too long.
 * @operation delegation.spawn_subagent
 */
export function spawnSubagent(agent: string, brief: PromptBrief | IssueBrief): AgentHandle {
  const a = check("spawn_subagent", { agent, brief }, { agent: text, brief: optionsOf({ prompt: text, issueId: text }) });
  return withSend(unwrap(host.spawnSubagent(a.agent, a.brief.prompt, a.brief.issueId)));
}

/**
 * Blocks until subagents have ended, and returns what came of each.
 *
 * The wait does not count against this program's time limit. You see a result only if you open it in a view.
 *
 * @param ids The subagents to wait for. If it is left out or empty, all that have started and whose results you have
 * not had yet.
 * @returns The results, in the order in which the agents were started.
 * @throws {ApiError} `not-found` if an id is not one of your subagents, and `refused` if it is a fork from this turn.
 * @operation delegation.wait_for_subagents
 */
export function waitForSubagents(ids?: readonly string[]): AgentResult[] {
  const a = check("wait_for_subagents", { ids }, { ids: optional(listOf(text)) });
  return unwrap(host.waitForSubagents(a.ids)).map(({ id, status, summary }) =>
    status === undefined ? { id, summary } : { id, status: status.replace("-", "_") as AgentStatus, summary },
  );
}

/**
 * Sends one of your subagents a message, which it reads at its next turn.
 *
 * @param agentId The id in the subagent's handle.
 * @param message The text, in at most 64 KiB.
 * @throws {ApiError} `not-found` if it is not one of your subagents, `conflict` if it has ended, `invalid-argument` if
 * the message is blank, and `limit-exceeded` if it is too long or the agent has had 1,000.
 * @operation delegation.send_message
 */
export function sendMessage(agentId: string, message: string): void {
  const a = check("send_message", { agentId, message }, { agentId: text, message: text });
  unwrap(host.sendMessage(a.agentId, a.message));
}

/**
 * Moves your state machine to another state once this turn has ended.
 *
 * The rest of this program still runs. That state's agent then takes over.
 *
 * @param state One of the present state's exits.
 * @param note What the next agent should know, in at most 64 KiB.
 * @throws {ApiError} `invalid-argument` if the state is not an exit, with a list of those that are, and `refused` if
 * this turn has already asked to go on as another agent.
 * @operation delegation.transition_state
 */
export function transitionState(state: string, note?: string): void {
  const a = check("transition_state", { state, note }, { state: text, note: optional(text) });
  unwrap(host.transitionState(a.state, a.note));
}

/**
 * Has you carry on as another agent once this turn has ended.
 *
 * The rest of this program still runs. The conversation is kept, and the model, the language and the functions become
 * that agent's. It does not run a command.
 *
 * @param agent The agent on your roster to become.
 * @param prompt What that agent should do next, in at most 64 KiB.
 * @throws {ApiError} `invalid-argument` if the agent is not on your roster, and `refused` if this turn has already asked
 * to go on as another agent.
 * @operation delegation.exec
 */
export function exec(agent: string, prompt?: string): void {
  const a = check("exec", { agent, prompt }, { agent: text, prompt: optional(text) });
  unwrap(host.exec(a.agent, a.prompt));
}

/**
 * Makes a subagent that is a copy of you, with this conversation so far.
 *
 * It starts when this turn has ended, so wait for it in a later turn.
 *
 * @param prompt What the copy is to do, in at most 64 KiB.
 * @throws {ApiError} `invalid-argument` if the prompt is blank, and `limit-exceeded` if agents may nest no deeper or the
 * prompt is too long.
 * @operation delegation.fork
 */
export function fork(prompt: string): AgentHandle {
  const a = check("fork", { prompt }, { prompt: text });
  return withSend(unwrap(host.fork(a.prompt)));
}
