import type { LinkState } from '../link/link.ts';
import type { Status } from './assistant.ts';
import type { Setup } from './conversation/setup.ts';
import type { State } from './conversation/state.ts';
import { type Elsewhere, OPEN_ELSEWHERE } from './ownership.ts';
import type { Locks, Mode } from './settings.ts';
import { whyNotContinued } from './starting/starter.ts';

export const STILL_ANSWERING = 'Claude is still answering. Stop it, or wait.';

export interface Situation {
  state: State;
  mode: Mode;
  wanted: Setup | null;
  locks: Locks;
  link: LinkState;
  elsewhere: Elsewhere;
}

function phaseOf({ attached, process, turn }: State): Status['phase'] {
  if (!attached) return 'idle';
  if (process === 'ending' || turn?.stopping) return 'stopping';
  if (turn) return 'answering';
  return process === 'none' ? 'idle' : process === 'running' ? 'ready' : 'starting';
}

/** What keeps any assistant from being started or asked here. */
function obstacleIn({ state, mode, wanted, locks, link, elsewhere }: Situation): string | null {
  if (mode === 'off') return 'The assistant is off. Choose Set up AI to turn it on.';
  if (link.status === 'refused') return link.message;
  if (link.status === 'away') {
    const answer = state.turn ? ' If it comes back within a minute, the answer goes on.' : '';
    return `The helper is not running. Start it with \`inquest\` in a terminal.${answer}`;
  }
  if (elsewhere) return OPEN_ELSEWHERE[elsewhere];
  return (
    locks.modes[mode] ?? (wanted?.profile === 'full' && state.process === 'none' ? locks.fullModes[wanted.mode] : null)
  );
}

export function describeStatus(situation: Situation): Status {
  const { state, wanted, elsewhere } = situation;
  const phase = phaseOf(state);
  const obstacle = obstacleIn(situation);
  const resumes = state.turns > 0 && whyNotContinued(state, wanted) === undefined;
  const start = wanted && phase === 'idle' && !obstacle ? `${resumes ? 'Resume' : 'Start'} Claude Code` : null;
  const refusals: Record<Status['phase'], string | null> = {
    idle: wanted?.profile === 'full' ? `Full starts only from its button. Press ${start} first.` : null,
    starting: 'Claude Code is starting.',
    ready: null,
    answering: STILL_ANSWERING,
    stopping: 'Claude is stopping.',
  };
  const { offer } = state;
  const chips = {
    asking: null,
    later: 'Settings changed: restart to apply',
    accepted: 'Restarts when this answer ends',
  };
  return {
    phase,
    start,
    cannotSend: obstacle ?? refusals[phase],
    elsewhere: elsewhere && { text: OPEN_ELSEWHERE[elsewhere], canTakeOver: elsewhere === 'window' },
    restartChip: offer && chips[offer.status],
    resumable: state.sessionId !== null && state.turns > 0 && !elsewhere,
  };
}
