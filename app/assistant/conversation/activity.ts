import { inputText, shorten } from '../../review/finding.ts';
import { baseName } from '../../workspace/paths.ts';
import type { Activity } from '../assistant.ts';
import { describeDuration } from '../transcript/entry-words.ts';
import type { CallEntry } from '../transcript/entry.ts';
import { asking } from './requests.ts';
import type { State } from './state.ts';

const ELAPSED_AFTER_MS = 3000;
const QUIET_AFTER_MS = 60_000;
const NAME_CHARS = 32;

const DOING = new Map([
  ['Read', 'Reading'],
  ['Edit', 'Editing'],
  ['Write', 'Writing'],
  ['Grep', 'Searching'],
  ['Glob', 'Searching'],
  ['WebSearch', 'Searching the web'],
  ['WebFetch', 'Reading a web page'],
  ['Bash', 'Running a command'],
  ['Agent', 'Waiting for a subagent'],
]);

/** Only a file's own name is shown, never its path or a command. */
function describeStep(call: CallEntry): string {
  if (call.verb !== null) return `Checking the log (${shorten(call.verb, NAME_CHARS)})`;
  const doing = DOING.get(call.tool);
  if (doing === undefined) return `Using ${shorten(call.tool.replace(/^mcp__.*__/, ''), NAME_CHARS)}`;
  const file = inputText(call, 'file_path');
  return file === undefined ? doing : `${doing} ${shorten(baseName(file), NAME_CHARS)}`;
}

function describeNow({ process, turn, retry, calls, streaming }: State): string | undefined {
  const call = calls.at(-1);
  if (process === 'starting') return 'Starting Claude Code';
  if (process === 'ending' || turn?.stopping) return 'Stopping';
  if (retry) {
    const cause = retry.status === 429 ? 'Rate limited' : retry.status ? `API error ${retry.status}` : 'No connection';
    return `${cause}; trying again (${retry.attempt} of ${retry.maxRetries})`;
  }
  if (call) return describeStep(call);
  if (turn) return streaming === '' ? 'Thinking' : 'Answering';
  return undefined;
}

export function describeActivity(state: State, now: number): Activity | null {
  if (asking(state).length > 0) return { text: 'Needs your approval', elapsed: null, cue: null };
  const text = state.attached ? describeNow(state) : undefined;
  if (text === undefined) return null;
  if (state.process === 'starting') return { text, elapsed: null, cue: null };
  const quietMs = now - state.lastEventAt;
  return {
    text,
    elapsed: now - state.stepAt >= ELAPSED_AFTER_MS ? describeDuration(now - state.stepAt) : null,
    cue: quietMs >= QUIET_AFTER_MS && !state.patient ? `Nothing from Claude for ${describeDuration(quietMs)}.` : null,
  };
}
