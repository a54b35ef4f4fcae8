import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js';
import { EXTERNAL_ROUTE } from '../../protocol/extras.ts';
import { Failure } from '../../protocol/failure.ts';
import type { Params } from '../../protocol/messages.ts';
import type { ToolResult } from '../../protocol/tools.ts';
import type { Client } from '../connection.ts';
import type { Core } from '../core.ts';
import { replaceFile } from '../files/disk.ts';
import { newSecret, sha256 } from '../install/identity.ts';
import { forbiddenByPolicy, readPolicy } from '../install/policy.ts';
import { originOf } from '../server/server.ts';
import { createToolServer, errorResult, type ToolCall } from '../tool-server.ts';
import { CALL_TIMEOUT_MS, endpointPath } from './endpoint.ts';

const MAX_WAITING_CALLS = 32;

function refuseIfForbidden(): void {
  const policy = readPolicy();
  if (!policy.externalAccess) throw forbiddenByPolicy('external access', policy);
}

/** Lets MCP clients that can read the endpoint file call the verbs of the window that last offered them. */
export class ExternalAccess {
  readonly #core: Core;
  readonly #port: number;
  readonly #offers = new Map<Client, Params<'external.open'>>();
  readonly #calls = new Map<string, { window: Client; settle(result: ToolResult): void }>();
  #tokenHash: string | undefined;

  constructor(core: Core, port: number) {
    this.#core = core;
    this.#port = port;
    const path = endpointPath(port);
    process.once('exit', () => rmSync(path, { force: true }));
  }

  open(offer: Params<'external.open'>, window: Client): void {
    refuseIfForbidden();
    if (window.gone.aborted) return;
    if (!this.#offers.delete(window)) window.gone.addEventListener('abort', () => this.close(window));
    this.#offers.set(window, offer);
    if (this.#tokenHash) return;
    const token = newSecret();
    const url = originOf(this.#port) + EXTERNAL_ROUTE;
    replaceFile(endpointPath(this.#port), JSON.stringify({ version: 1, url, token }));
    this.#tokenHash = sha256(`Bearer ${token}`);
  }

  close(window: Client): void {
    this.#offers.delete(window);
    for (const [requestId, call] of this.#calls) {
      if (call.window === window) this.#withdraw(requestId, 'The window closed, or turned external access off.');
    }
    if (this.#offers.size) return;
    this.#tokenHash = undefined;
    rmSync(endpointPath(this.#port), { force: true });
  }

  answer(requestId: string, result: ToolResult, window: Client): void {
    const call = this.#calls.get(requestId);
    if (call?.window === window) call.settle(result);
  }

  #withdraw(requestId: string, why: string): void {
    const call = this.#calls.get(requestId);
    call?.window.emit('external.withdrawn', { requestId });
    call?.settle(errorResult(why));
  }

  async #call(window: Client, { tool, input }: ToolCall, abandoned: AbortSignal): Promise<ToolResult> {
    if ([...this.#offers.values()].some((offer) => offer.closeWhileClaudeRuns) && this.#core.claudeRuns()) {
      return errorResult('External access is closed while Claude Code runs in the window. Try again when it stops.');
    }
    if (this.#calls.size >= MAX_WAITING_CALLS) return errorResult('Too many calls are waiting. Let them finish first.');
    const requestId = randomUUID();
    window.emit('external.call', { requestId, tool, input });
    const giveUp = (): void => this.#withdraw(requestId, 'The window did not answer in time. Ask the user to look.');
    const timer = setTimeout(giveUp, CALL_TIMEOUT_MS);
    abandoned.addEventListener('abort', giveUp);
    const result = await new Promise<ToolResult>((settle) => this.#calls.set(requestId, { window, settle }));
    clearTimeout(timer);
    this.#calls.delete(requestId);
    return result;
  }

  async respond(request: Request): Promise<Response> {
    refuseIfForbidden();
    if (request.headers.has('origin')) throw new Failure('forbidden', 'External access is not for web pages.');
    const [window, offer] = [...this.#offers].at(-1) ?? [];
    if (!window || !offer || sha256(request.headers.get('authorization') ?? '') !== this.#tokenHash) {
      throw new Failure('unpaired', 'External access is off, or this is not its token. Connect with `inquest mcp`.');
    }
    if (request.method !== 'POST') return new Response(null, { status: 405, headers: { allow: 'POST' } });
    const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
    await createToolServer(offer.tools, (call) => this.#call(window, call, request.signal)).connect(transport);
    return transport.handleRequest(request);
  }
}
