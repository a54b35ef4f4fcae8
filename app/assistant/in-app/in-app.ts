// The in-app assistant: the tool loop that Claude Code would run, on the Messages API with the user's own key.
import type { Anthropic } from '@anthropic-ai/sdk';
import type { ReadableAtom } from 'nanostores';
import type { ClaudeEventBody } from '../../../protocol/claude-events.ts';
import { Failure } from '../../../protocol/failure.ts';
import { toolInput } from '../../../protocol/tools.ts';
import { helperOf, type Link } from '../../link/link.ts';
import { connectAnthropic, describeFailure } from '../../review/anthropic.ts';
import type { Dispatcher } from '../../verbs/dispatcher.ts';
import type { Body, Held } from '../conversation/state.ts';
import type { Driver } from '../driver.ts';
import { resultBlock, toMessages } from './in-app-messages.ts';
import { createLocalCalls } from '../calls/local-calls.ts';
import { NOTE } from '../starting/note.ts';
import type { Runner } from '../runner.ts';
import type { AssistantSettings } from '../settings.ts';
import { routeToApi } from '../calls/verdicts.ts';

const MAX_OUTPUT_TOKENS = 16_000;
/** What writing to the prompt cache and reading from it cost, as shares of the price of input. */
const CACHE_PRICE = { write: 1.25, read: 0.1 };

const CUT_SHORT: Partial<Record<Anthropic.StopReason, string>> = {
  max_tokens: 'The answer reached its length limit and was cut off. Ask Claude to go on.',
  refusal: 'Claude declined to answer this.',
  model_context_window_exceeded: 'The conversation is too long for the model. Start a new chat.',
};

export interface InAppParts {
  link: Link;
  loadDispatcher(this: void): Promise<Dispatcher>;
  settings: ReadableAtom<AssistantSettings>;
}

export interface InApp extends Driver {
  answering(): boolean;
  waiting(): Held[];
}

type Ending = Pick<Body<'result'>, 'outcome' | 'text'>;

function estimateUsd(usage: Anthropic.Usage, prices: AssistantSettings): number {
  const cached =
    (usage.cache_creation_input_tokens ?? 0) * CACHE_PRICE.write +
    (usage.cache_read_input_tokens ?? 0) * CACHE_PRICE.read;
  const input = (usage.input_tokens + cached) * prices.inAppInputUsdPerMillion;
  return (input + usage.output_tokens * prices.inAppOutputUsdPerMillion) / 1e6;
}

function describeError(error: unknown): string {
  const own = [error, (error as Error).cause].find((each) => each instanceof Failure);
  return own?.message ?? describeFailure(error);
}

export function createInApp({ link, loadDispatcher, settings }: InAppParts, runner: Runner): InApp {
  const emit = (body: ClaudeEventBody): void => runner.dispatch({ kind: 'heard', seq: null, body });
  const calls = createLocalCalls(emit);
  let turn: AbortController | undefined;

  async function converse(signal: AbortSignal): Promise<Ending> {
    const chosen = settings.get();
    const [client, { policy }] = await Promise.all([connectAnthropic(routeToApi(link, 'assistant')), helperOf(link)]);
    const limitUsd = Math.min(chosen.maxUsd ?? Infinity, policy.maxUsd ?? Infinity);
    const messages = toMessages(runner.entries);
    const tools = (await loadDispatcher()).tools('in-app').map(({ name, description, inputSchema }) => ({
      name,
      description,
      input_schema: { ...inputSchema, type: 'object' as const },
    }));
    // The first mark keeps the tools and the note cached across conversations; the second follows the last message.
    const system = [{ type: 'text' as const, text: NOTE, cache_control: { type: 'ephemeral' as const } }];
    const request = { model: chosen.inAppModel, max_tokens: MAX_OUTPUT_TOKENS, system, tools };

    for (let round = 0; round < chosen.inAppMaxRounds; round++) {
      if (runner.state.get().spentUsd >= limitUsd) return { outcome: 'spendLimit', text: '' };
      const stream = client.messages
        .stream({ ...request, messages, cache_control: { type: 'ephemeral' } }, { signal })
        .on('text', (text) => emit({ type: 'delta', text }))
        .on('thinking', () => emit({ type: 'thinking' }))
        .on('contentBlock', (block) => block.type === 'text' && emit({ type: 'text', text: block.text, parent: null }));
      // Counted as it is reported, since a reply that is stopped or cut off is billed too.
      const before = runner.state.get().totalCostUsd;
      stream.on('streamEvent', ({ type }, { usage }) => {
        if (type === 'message_start' || type === 'message_delta')
          emit({ type: 'cost', totalCostUsd: before + estimateUsd(usage, chosen) });
      });
      const reply = await stream.finalMessage();
      const cutShort = reply.stop_reason && CUT_SHORT[reply.stop_reason];
      if (cutShort) return { outcome: 'error', text: cutShort };
      const results = [];
      for (const { id, name, input } of reply.content.filter((block) => block.type === 'tool_use')) {
        signal.throwIfAborted();
        const call = { toolUseId: id, tool: name, input: toolInput.catch({}).parse(input) };
        results.push(resultBlock(id, await calls.call(call, signal)));
      }
      if (results.length === 0) return { outcome: 'done', text: '' };
      signal.throwIfAborted();
      messages.push({ role: 'assistant', content: reply.content }, { role: 'user', content: results });
    }
    const text = `The answer was stopped after ${chosen.inAppMaxRounds} rounds of calls. Ask Claude to go on, or raise the limit in Settings.`;
    runner.dispatch({ kind: 'note', tone: 'warning', text });
    return { outcome: 'stopped', text: '' };
  }

  const stop = async (): Promise<void> => turn?.abort();

  return {
    ...calls,
    stop,
    end: stop,
    answering: () => turn !== undefined,
    async send(messageId) {
      const { signal } = (turn = new AbortController());
      emit({ type: 'turn', messageId, model: settings.get().inAppModel });
      const ending = await converse(signal).catch((error: unknown): Ending =>
        signal.aborted ? { outcome: 'stopped', text: '' } : { outcome: 'error', text: describeError(error) },
      );
      turn = undefined;
      const { totalCostUsd } = runner.state.get();
      emit({ type: 'result', messageId, ...ending, errorKind: null, status: null, totalCostUsd, durationMs: 0 });
    },
  };
}
