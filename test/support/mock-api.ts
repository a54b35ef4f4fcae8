// A Messages API on loopback for the real `claude` and for the SDK. Nothing here reaches a model.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { IncomingHttpHeaders, ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readBody } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { BRIDGE_PREFIX } from '../../protocol/tools.ts';

export const DUMMY_KEY = 'sk-ant-dummy-key-for-the-mock';
export const MOCK_MODEL = 'claude-mock-1';

/** One of our verbs by its bare name (`read`), under whatever name the request lists it, or any other tool. */
export type ToolCall = { verb: string; input?: unknown } | { tool: string; input?: unknown };

export interface Reply {
  text?: string;
  /** Several calls in one reply are parallel. */
  calls?: ToolCall[];
  /** Between the words of a stream, or before an answer that is not streamed. */
  delayMs?: number;
  /** After the text, the reply waits for this promise; with `true`, until the client goes away. */
  hold?: true | Promise<unknown>;
  error?: { status: number; type?: string; message?: string; details?: object; headers?: Record<string, string> };
  stopReason?: string;
  usage?: Record<string, number>;
}

interface Block {
  type: string;
  text?: string;
  content?: string | Block[];
  is_error?: boolean;
}

export interface MessagesBody {
  model: string;
  stream?: boolean;
  system?: string | Block[];
  tools?: { name: string }[];
  messages: { role: string; content: string | Block[] }[];
}

export interface RecordedRequest {
  path: string;
  headers: IncomingHttpHeaders;
  /** The body as it was sent. */
  text: string;
  body: MessagesBody;
}

export interface SeenResult {
  text: string;
  isError: boolean;
}

/** A function sees the tool results since the marker, and runs again if the client retries. Text is short for `{text}`. */
export type Step = string | Reply | ((results: SeenResult[], request: RecordedRequest) => string | Reply);

const blocksOf = (content: string | Block[] = []): Block[] =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : content;
const textOf = (content?: string | Block[]) =>
  blocksOf(content)
    .map((block) => block.text ?? '')
    .join('\n');

/** The tool results in a request, oldest first. */
export function resultsIn(messages: MessagesBody['messages']): SeenResult[] {
  return messages
    .flatMap(({ content }) => blocksOf(content))
    .filter(({ type }) => type === 'tool_result')
    .map((block) => ({ text: textOf(block.content), isError: block.is_error === true }));
}

export async function startMockApi() {
  const scripts = new Map<string, Step[]>();
  const requests: RecordedRequest[] = [];
  let otherwise: Step = 'OK.';
  let lastId = 0;

  /** The latest marker picks the script, and the number of replies since then picks the step. */
  function replyTo(request: RecordedRequest): Reply {
    const { messages } = request.body;
    const markerIn = ({ role, content }: (typeof messages)[number]) =>
      role === 'user' ? textOf(content).match(/\bscript-\d+\b/g) : null;
    const start = messages.findLastIndex(markerIn);
    const since = messages.slice(start + 1);
    const steps = start === -1 ? [] : scripts.get(markerIn(messages[start]!)!.at(-1)!);
    const step = steps?.[since.filter(({ role }) => role === 'assistant').length] ?? otherwise;
    const reply = typeof step === 'function' ? step(resultsIn(since), request) : step;
    return typeof reply === 'string' ? { text: reply } : reply;
  }

  function toolUse(call: ToolCall, { tools = [] }: MessagesBody) {
    const bare = 'verb' in call ? `analyser_${call.verb}` : call.tool;
    const prefixed = 'verb' in call && !tools.some(({ name }) => name === bare);
    const name = prefixed ? BRIDGE_PREFIX + bare : bare;
    return { type: 'tool_use', id: `toolu_mock_${++lastId}`, name, input: call.input ?? {} };
  }

  async function answer(request: RecordedRequest, response: ServerResponse) {
    const reply = replyTo(request);
    if (reply.error) {
      const { status, type = 'api_error', message = `Mock error ${status}`, details, headers } = reply.error;
      return sendJson(response, { type: 'error', error: { type, message, details } }, status, headers);
    }
    const held = reply.hold === true ? once(response, 'close') : reply.hold;
    const calls = (reply.calls ?? []).map((call) => toolUse(call, request.body));
    const text = reply.text === undefined ? [] : [{ type: 'text', text: reply.text }];
    const message = {
      id: `msg_mock_${++lastId}`,
      type: 'message',
      role: 'assistant',
      model: request.body.model,
      content: [...text, ...calls],
      stop_reason: reply.stopReason ?? (calls.length > 0 ? 'tool_use' : 'end_turn'),
      stop_sequence: null,
      usage: { input_tokens: 1000, output_tokens: 100, ...reply.usage },
    };
    if (!request.body.stream) {
      await Promise.all([sleep(reply.delayMs ?? 0), held]);
      return sendJson(response, message);
    }

    const emit = (type: string, data: object = {}) =>
      response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    const usage = { ...message.usage, output_tokens: 1 };
    emit('message_start', { message: { ...message, content: [], stop_reason: null, usage } });
    if (reply.text !== undefined) {
      emit('content_block_start', { index: 0, content_block: { type: 'text', text: '' } });
      for (const word of reply.text.split(/(?<=\s)/)) {
        if (response.destroyed) return;
        emit('content_block_delta', { index: 0, delta: { type: 'text_delta', text: word } });
        if (reply.delayMs) await sleep(reply.delayMs);
      }
    }
    await held;
    if (reply.text !== undefined) emit('content_block_stop', { index: 0 });
    for (const [position, call] of calls.entries()) {
      const index = text.length + position;
      emit('content_block_start', { index, content_block: { ...call, input: {} } });
      emit('content_block_delta', {
        index,
        delta: { type: 'input_json_delta', partial_json: JSON.stringify(call.input) },
      });
      emit('content_block_stop', { index });
    }
    emit('message_delta', { delta: { stop_reason: message.stop_reason, stop_sequence: null }, usage: message.usage });
    emit('message_stop');
    response.end();
  }

  const server = createServer((incoming, response) => {
    void (async () => {
      const path = new URL(incoming.url ?? '/', 'http://mock').pathname;
      const text = await readBody(incoming);
      const request = { path, headers: incoming.headers, text, body: text ? JSON.parse(text) : { messages: [] } };
      requests.push(request);
      const key = incoming.headers['x-api-key'] ?? incoming.headers.authorization ?? '';
      if (key.includes('rejected')) {
        const error = { type: 'authentication_error', message: 'invalid key' };
        sendJson(response, { type: 'error', error }, 401);
      } else if (path === '/v1/messages') await answer(request, response);
      else if (path === '/v1/messages/count_tokens') sendJson(response, { input_tokens: 1000 });
      else if (path === '/v1/models') sendJson(response, MODELS);
      else sendJson(response, { type: 'error', error: { type: 'not_found_error', message: path } }, 404);
    })().catch((error: unknown) => response.destroy(error as Error));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  return {
    url,
    /** For a helper's environment: Claude Code then talks to this mock. */
    claudeEnv: { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: DUMMY_KEY, CLAUDE_CODE_MAX_RETRIES: '2' },
    /** For a helper's environment: the relay then reaches this mock. A key that holds `rejected` gets a 401. */
    relayEnv: { INQUEST_API_URL: url },
    /** Every request so far, to any path. */
    requests,
    /** The requests that would have reached a model. */
    turns: () => requests.filter(({ path }) => path === '/v1/messages'),
    /** The tool results in the latest request. */
    lastResults: () => resultsIn(requests.findLast(({ path }) => path === '/v1/messages')?.body.messages ?? []),
    /** Returns the marker to put in the user's text, or in a subagent's prompt. Each step is one reply. */
    script(...steps: Step[]) {
      const marker = `script-${scripts.size + 1}`;
      scripts.set(marker, steps);
      return marker;
    },
    /** Answers what no script does, such as a request for a verdict. */
    otherwise(step: Step) {
      otherwise = step;
    },
    async close() {
      server.closeAllConnections();
      await once(server.close(), 'close');
    },
  };
}

export type MockApi = Awaited<ReturnType<typeof startMockApi>>;

const MODELS = {
  data: [
    {
      type: 'model',
      id: MOCK_MODEL,
      display_name: 'Claude Mock',
      created_at: '2026-01-01T00:00:00Z',
      lifecycle: 'active',
      capabilities: { structured_outputs: { supported: true } },
    },
  ],
  has_more: false,
  first_id: MOCK_MODEL,
  last_id: MOCK_MODEL,
};

function sendJson(response: ServerResponse, body: unknown, status = 200, headers: Record<string, string> = {}) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
}
