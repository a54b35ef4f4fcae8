import * as z from 'zod';

const usd = z.number().nonnegative();

export const analystSettingsSchema = z.object({
  /** Set only once the user has seen the preview and agreed. */
  enabled: z.boolean().catch(false),
  model: z.string().min(1).catch('claude-haiku-4-5'),
  dailyBudgetUsd: usd.catch(1),
  inputUsdPerMillion: usd.catch(1),
  outputUsdPerMillion: usd.catch(5),
  /** A second opt-in: the start of what Write and Edit would put in a file is sent too. */
  sendFileBodies: z.boolean().catch(false),
});
export type AnalystSettings = z.infer<typeof analystSettingsSchema>;

export const dailyUsageSchema = z.object({
  /** The UTC date that the figures are for. */
  day: z.string().catch(''),
  calls: z.number().catch(0),
  inputTokens: z.number().catch(0),
  outputTokens: z.number().catch(0),
  estimatedUsd: z.number().catch(0),
});
export type DailyUsage = z.infer<typeof dailyUsageSchema>;

/** The stored figures if they are today's, and zeros otherwise. */
export function usageToday(stored: DailyUsage, nowMs: number): DailyUsage {
  const day = new Date(nowMs).toISOString().slice(0, 10);
  return stored.day === day ? stored : dailyUsageSchema.parse({ day });
}
