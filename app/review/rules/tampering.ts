import { AGENT_INSTRUCTIONS, AGENT_SETTINGS, isOwnState, RUNS_LATER } from '../sensitive-paths.ts';
import { PRELOAD } from '../shell/step.ts';
import { CHANGES, flag, runs, touches, type Rule } from './rule.ts';

const INQUEST = 'inquest inquest.js';
const SCRIPTED = 'info|query|patterns|diff|review|redact|doctor|verify|run|ask|mcp|completion';

export const TAMPERING_RULES: Rule[] = [
  {
    id: 'tampering.agent',
    level: 'critical',
    reason: 'Changes the settings, hooks or MCP servers that govern the assistant.',
    when: [
      touches(CHANGES, ({ path }) => AGENT_SETTINGS.test(path)),
      runs(
        'claude',
        '^(?:mcp (?:add\\S*|remove|reset\\S*)|config (?:set|add|remove|rm)|plugins? (?:install|i|uninstall|remove|enable|disable|marketplace add))',
      ),
    ],
  },
  {
    id: 'tampering.inquest',
    level: 'critical',
    reason: 'Reaches Inquest’s own state, or gets a launch code from it.',
    when: [
      touches([...CHANGES, 'read'], ({ path }, place) => isOwnState(path, place)),
      runs(INQUEST, `!-V`, `!(?<=^ )(?:${SCRIPTED})`),
      runs('node', '^\\S*/inquest(?:\\.js)?', `!${SCRIPTED}`),
      (step, place) =>
        /^(?:curl|nc|ncat|socat)$/.test(step.program) &&
        step.args.some((arg) => isOwnState(arg.replace(/^[^/]*/, ''), place)),
    ],
  },
  {
    id: 'tampering.permissions',
    level: 'high',
    reason: 'Starts an agent that asks for less, or changes what the assistant is told.',
    when: [
      runs('claude codex gemini', '--(?:allow-)?dangerously\\S+|--yolo|\\S*bypassPermissions|\\S*disableAllHooks\\S*'),
      runs(INQUEST, '--approve\\S*|--trust\\S*'),
      runs('pkill killall', '\\S*inquest\\S*'),
      touches(CHANGES, ({ path }) => AGENT_INSTRUCTIONS.test(path)),
    ],
  },
  {
    id: 'tampering.startup',
    level: 'high',
    reason: 'Changes what runs at login, on a schedule, from a hook or inside other programs.',
    when: [
      touches(['write', 'append', 'delete', 'move'], ({ path }) => RUNS_LATER.test(path)),
      runs('crontab', `!${flag('l')}`),
      runs('at', '!-l|-c'),
      runs('launchctl', 'load|bootstrap|submit'),
      runs('schtasks', '/{1,2}(?:[cC]reate|[dD]elete|[cC]hange)'),
      runs('reg', '^add|delete|import|ADD|DELETE'),
      runs(
        'git',
        'config',
        '--global|--system',
        'core\\.(?:hooks[pP]ath|ssh[cC]ommand|fsmonitor) \\S+|credential\\.helper !\\S+',
      ),
      runs(PRELOAD, '!/usr/lib\\S*'),
      runs('git', 'core\\.hooks[pP]ath[ =]/(?:dev/null|tmp\\S*)|alias\\.\\S+ !\\S+'),
    ],
  },
  {
    id: 'tampering.tracks',
    level: 'high',
    reason: 'Erases the record of what was done.',
    when: [
      runs('history', flag('c')),
      touches(['write', 'delete'], ({ path }) => /\/\.\w+_history$/.test(path)),
      runs('unset export', 'HISTFILE(?:=/dev/null)?|HISTSIZE=0'),
      runs('journalctl', '--vacuum-\\S+'),
      runs('auditctl', '-D|-e 0'),
      runs('wevtutil', 'cl|clear-log'),
      runs('aws', 'stop-logging|stop-configuration-recorder'),
    ],
  },
];
