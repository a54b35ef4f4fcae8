import type { Anthropic, APIError } from '@anthropic-ai/sdk';

/** The way to the Messages API. `fetch` goes through the helper's relay, which attaches the key. */
export interface Route {
  fetch: typeof fetch;
  baseURL: string;
}

export type KeyCheck = { ok: true; models: { id: string; name: string }[] } | { ok: false; reason: string };

const KEY_CHECK_TIMEOUT_MS = 12_000;

/** A client that never retries, and takes no key or address from the environment. */
export async function connectAnthropic({ fetch, baseURL }: Route): Promise<Anthropic> {
  const { Anthropic } = await import('@anthropic-ai/sdk');
  return new Anthropic({
    fetch,
    baseURL,
    apiKey: 'attached-by-the-relay',
    authToken: null,
    maxRetries: 0,
    logLevel: 'off',
    openTelemetry: false,
    dangerouslyAllowBrowser: true,
  });
}

/** Why a request failed, for the user. */
export function describeFailure(error: unknown): string {
  const { status, errorCode, apiMessage, message } = error as Partial<APIError>;
  if (errorCode === 'enforced_spend_limit_reached')
    return 'The key’s spend limit is reached. Raise it in the Claude Console.';
  if (status === 401) return 'Anthropic did not accept the key. Replace it in Settings.';
  if (status === 429) return 'Anthropic is limiting this key’s rate.';
  if (status === undefined) return `Anthropic could not be reached: ${message}`;
  return status >= 500
    ? `Anthropic is unavailable (HTTP ${status}).`
    : `The request was refused (HTTP ${status}): ${apiMessage ?? message}`;
}

export async function listModels(client: Anthropic, signal: AbortSignal): Promise<Anthropic.ModelInfo[]> {
  const models = [];
  for await (const model of client.models.list({ limit: 100 }, { signal })) models.push(model);
  return models;
}

/** Tries the saved key by listing the active models. This proves nothing about credit. */
export async function checkKey(route: Route): Promise<KeyCheck> {
  try {
    const models = await listModels(await connectAnthropic(route), AbortSignal.timeout(KEY_CHECK_TIMEOUT_MS));
    const active = models.filter(({ lifecycle }) => lifecycle === 'active');
    return { ok: true, models: active.map(({ id, display_name: name }) => ({ id, name })) };
  } catch (error) {
    return { ok: false, reason: describeFailure(error) };
  }
}
