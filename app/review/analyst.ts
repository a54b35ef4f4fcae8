// Asks Claude for a verdict, within a deadline and a daily budget. Whatever goes wrong, the answer is "unavailable".
import type { Anthropic, APIError } from '@anthropic-ai/sdk';
import { usageToday, type AnalystSettings, type DailyUsage } from './analyst-settings.ts';
import { connectAnthropic, describeFailure, listModels, type Route } from './anthropic.ts';
import { buildPayload, type Situation } from './payload.ts';
import { ANALYST_PROMPT, decodeVerdict, verdictSchema, type Verdict } from './verdict.ts';

export const PAUSED = 'AI analysis paused — local rules active';

export type Opinion =
  | { status: 'verdict'; verdict: Verdict; estimatedUsd: number; sent: string }
  | { status: 'unavailable' | 'paused'; reason: string };

export interface AnalystOptions extends Route {
  settings(): AnalystSettings;
  /** `get` must show a `set` at once, even if storing it takes longer. */
  usage: { get(): DailyUsage; set(usage: DailyUsage): unknown };
  now?(this: void): number;
  deadlines?: { slowMs: number; abortMs: number };
}

export interface Question {
  situation: Situation;
  maskKey: string;
  signal?: AbortSignal;
  onSlow?(this: void): void;
}

export interface Analyst {
  isEnabled(): boolean;
  /** Never rejects, and settles by the deadline. */
  ask(question: Question): Promise<Opinion>;
}

const DEADLINES = { slowMs: 8000, abortMs: 12_000 };
const MAX_OUTPUT_TOKENS = 2048;
/** A retry is worth making only if this share of the deadline would be left for it. */
const SHARE_FOR_RETRY = 0.25;
const STOPPED: Record<string, string> = {
  refusal: 'Claude declined to give a verdict.',
  max_tokens: 'Claude’s answer was cut off.',
};

function unavailable(reason: string): Opinion {
  return { status: 'unavailable', reason };
}

/** How long to wait before the one retry; undefined when trying again cannot help. */
function retryWaitMs(error: unknown): number | undefined {
  const { status, errorCode, headers } = error as Partial<APIError>;
  const mayPass =
    status === undefined || status >= 500 || (status === 429 && errorCode !== 'enforced_spend_limit_reached');
  if (!mayPass) return undefined;
  const asked = headers?.get('retry-after') ?? '0';
  const askedMs = Number(asked) * 1000;
  return (Number.isNaN(askedMs) ? Infinity : askedMs) + 100 + Math.random() * 300;
}

export function createAnalyst(options: AnalystOptions): Analyst {
  const { now = Date.now, deadlines = DEADLINES } = options;
  let models: Anthropic.ModelInfo[] | undefined;

  function record(usage: Anthropic.Usage | undefined, prices: AnalystSettings): number {
    const [input, output] = [usage?.input_tokens ?? 0, usage?.output_tokens ?? 0];
    const estimatedUsd = (input * prices.inputUsdPerMillion + output * prices.outputUsdPerMillion) / 1e6;
    const today = usageToday(options.usage.get(), now());
    const saving = options.usage.set({
      day: today.day,
      calls: today.calls + 1,
      inputTokens: today.inputTokens + input,
      outputTokens: today.outputTokens + output,
      estimatedUsd: today.estimatedUsd + estimatedUsd,
    });
    // The store reports its own failures, and a verdict must not be lost to one.
    Promise.resolve(saving).catch(() => {});
    return estimatedUsd;
  }

  /** A model that cannot be looked up is asked for plain JSON, which is checked just as strictly. */
  async function outputConfig(
    client: Anthropic,
    model: string,
    signal: AbortSignal,
  ): Promise<Anthropic.OutputConfig | undefined> {
    models ??= await listModels(client, signal).catch(() => undefined);
    // An alias stands for a dated model.
    const info = models?.find(({ id }) => id === model || id.replace(/-\d{8}$/, '') === model);
    if (!info?.capabilities?.structured_outputs?.supported) return undefined;
    const { zodOutputFormat } = await import('@anthropic-ai/sdk/helpers/zod');
    const { type, schema } = zodOutputFormat(verdictSchema);
    return { format: { type, schema } };
  }

  async function consult(
    { situation, maskKey }: Question,
    settings: AnalystSettings,
    signal: AbortSignal,
  ): Promise<Opinion> {
    const lastRetryAt = now() + deadlines.abortMs * (1 - SHARE_FOR_RETRY);
    const sent = buildPayload(situation, maskKey, settings.sendFileBodies);
    const [client, { stillHoldsSecret }] = await Promise.all([connectAnthropic(options), import('./second-scan.ts')]);
    if (await stillHoldsSecret(sent))
      return unavailable('A second scan found a secret after redaction, so nothing was sent.');

    const request: Anthropic.MessageCreateParamsNonStreaming = {
      model: settings.model,
      max_tokens: MAX_OUTPUT_TOKENS,
      system: ANALYST_PROMPT,
      messages: [{ role: 'user', content: sent }],
      output_config: await outputConfig(client, settings.model, signal),
    };
    const message = await client.messages.create(request, { signal }).catch(async (error: unknown) => {
      const waitMs = retryWaitMs(error);
      if (signal.aborted || waitMs === undefined || now() + waitMs > lastRetryAt) throw error;
      await new Promise((resolve) => setTimeout(resolve, waitMs));
      return client.messages.create(request, { signal });
    });

    const estimatedUsd = record(message.usage, settings);
    if (message.stop_reason !== 'end_turn')
      return unavailable(STOPPED[message.stop_reason ?? ''] ?? 'Claude gave no complete verdict.');
    const verdict = decodeVerdict(message.content.find((block) => block.type === 'text')?.text ?? '');
    return typeof verdict === 'string' ? unavailable(verdict) : { status: 'verdict', verdict, estimatedUsd, sent };
  }

  async function ask(question: Question): Promise<Opinion> {
    const settings = options.settings();
    if (!settings.enabled) return unavailable('Claude’s verdict is switched off.');
    if (usageToday(options.usage.get(), now()).estimatedUsd >= settings.dailyBudgetUsd) {
      return { status: 'paused', reason: `${PAUSED}. Today’s budget is spent.` };
    }
    const stop = new AbortController();
    const cancel = (): void => stop.abort('The review was cancelled.');
    const stopped = new Promise<Opinion>((resolve) =>
      stop.signal.addEventListener('abort', () => resolve(unavailable(String(stop.signal.reason)))),
    );
    const timers = [
      setTimeout(() => question.onSlow?.(), deadlines.slowMs),
      setTimeout(() => stop.abort(`Claude gave no verdict within ${deadlines.abortMs / 1000} s.`), deadlines.abortMs),
    ];
    question.signal?.addEventListener('abort', cancel);
    if (question.signal?.aborted) cancel();
    try {
      return await Promise.race([stopped, consult(question, settings, stop.signal)]);
    } catch (error) {
      return unavailable(describeFailure(error));
    } finally {
      timers.forEach(clearTimeout);
      question.signal?.removeEventListener('abort', cancel);
    }
  }

  return { ask, isEnabled: () => options.settings().enabled };
}
