// INQUEST_KILL_POINTS=100 runs every point; a few run by default.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Entry } from '../../app/assistant/transcript/entry.ts';
import { loadTranscript } from '../../app/assistant/transcript/transcript-store.ts';
import { eventually, helperForTest, processesWith } from '../helper/rig.ts';
import { assisted, claudePid, type Page, stamp } from './page.ts';

const VICTIMS = ['page', 'helper', 'claude'] as const;
/** Each write to the store during the turn is a point at which to kill. */
const WRITES = 40;
const points = fc
  .sample(fc.noBias(fc.integer({ min: 1, max: WRITES })), {
    seed: 2,
    numRuns: Number(process.env.INQUEST_KILL_POINTS ?? 3),
  })
  .map((write, position) => ({ write, victim: VICTIMS[position % VICTIMS.length]! }));

const answerApprovals = (page: Page) => page.allowWhere(({ sentence }) => sentence.includes('allowed'));

const identity = (entry: Entry) =>
  entry.kind === 'call' ? entry.toolUseId : 'text' in entry ? entry.text : entry.kind;

test.each(points)(
  'killing the $victim at write $write of a turn loses, doubles and leaves nothing',
  async ({ victim, write }) => {
    const setting = await assisted();
    const { api, home, stamped } = setting;
    let { page, helper } = setting;
    await page.turnOn('safe');
    const { conversationId } = page.assistant.header.get();
    const sessionId = (await eventually(
      async () => (await loadTranscript(page.store, conversationId))?.saved.sessionId,
    ))!;
    answerApprovals(page);

    let [writes, shown] = [0, [] as readonly Entry[]];
    const killed = new Promise<void>((resolve) => {
      page.hooks.beforeWrite = () => {
        if (++writes !== write) return;
        shown = page.assistant.entries.get();
        if (victim === 'page') page.kill();
        else if (victim === 'helper') helper.process.kill('SIGKILL');
        else process.kill(claudePid(sessionId), 'SIGKILL');
        resolve();
      };
    });
    const steps = [
      { text: 'First words.', ...stamp('allowed') },
      { text: 'More words.', ...stamp('denied') },
      { calls: [{ verb: 'read' }] },
      'Last words.',
    ];
    await Promise.all([page.assistant.send(api.script(...steps)), killed]);

    if (victim === 'page') answerApprovals((page = await page.reload()));
    if (victim === 'helper') {
      await eventually(() => page.window.link.state.get().status === 'away');
      helper = await helperForTest({ home, port: helper.port, env: helper.env });
      await eventually(() => page.window.link.state.get().status === 'connected');
    }
    await page.inPhase(victim === 'page' ? 'ready' : 'idle');
    if (shown.length > 0) await page.ended();
    await page.assistant.newChat();

    const { entries, saved } = (await loadTranscript(page.store, conversationId))!;
    const identities = entries.map(identity);
    expect(identities.slice(0, shown.length)).toEqual(shown.map(identity));
    expect(new Set(identities).size).toBe(entries.length);
    expect([saved.turn, saved.calls]).toEqual([null, []]);
    expect(stamped).toEqual(stamped.length > 0 ? ['allowed'] : []);
    if (stamped.length > 0) expect(entries.find((entry) => entry.kind === 'call')?.decision?.outcome).toBe('approved');
    if (victim === 'page' && entries.length > 0) {
      expect(entries.map(({ kind }) => kind)).toEqual([
        'user',
        'answer',
        'call',
        'answer',
        'call',
        'call',
        'answer',
        'end',
      ]);
    }
    await eventually(() => processesWith(sessionId).length === 0);
  },
);
