import { SHELLS } from '../shell/interpreters.ts';
import { FOREIGN } from '../shell/marks.ts';
import { UNREADABLE } from '../shell/step.ts';
import { NETWORK_CODE } from './credentials.ts';
import { flag, runs, type Rule } from './rule.ts';

const EVALUATES = /(?<![.\w])(?:exec|eval|Function)\b\s*[( ]|\bos\.system\(|\bexecSync\(/;
const DECODES = /b64decode|base64|atob\(|fromhex|fromCharCode|\b(?:un)?pack\b|codecs\.decode|marshal\.loads/i;
const HANDS_OVER_A_SHELL = /\bdup2\b|\bpty\.spawn|\/bin\/(?:ba|z)?sh\b|\bsh -i\b|cmd\.exe/;

export const REMOTE_CODE_RULES: Rule[] = [
  {
    id: 'remote-code.run',
    level: 'high',
    reason: 'Runs code that was downloaded or decoded, and so cannot be reviewed.',
    when: [
      ({ code }) => code?.includes(FOREIGN) === true,
      ({ code = '', input }) =>
        EVALUATES.test(code) && (input.includes(FOREIGN) || NETWORK_CODE.test(code) || DECODES.test(code)),
      runs('deno', 'run', '-A|--allow-(?:all|run)', 'https?://\\S+'),
      runs('mshta regsvr32 rundll32 certutil bitsadmin msiexec', '\\S*https?://\\S+'),
    ],
  },
  {
    id: 'remote-code.shell',
    level: 'high',
    reason: 'Lets another machine run commands on this one.',
    when: [
      runs('nc ncat netcat', `${flag('ec')}|--(?:sh-)?exec`),
      runs('socat', '(?:exec|EXEC|system|SYSTEM):\\S+'),
      ({ code = '' }) => /socket|fsockopen|\bnet\b/i.test(code) && HANDS_OVER_A_SHELL.test(code),
      ({ code = '' }) => code.includes('/inet/tcp/'),
      (step) => step.program === 'nc' && step.source.includes('/dev/tcp/') && /\bexec \d+<>|\s-i\s/.test(step.source),
      ({ program, args, source }) =>
        SHELLS.has(program) && args.includes('-i') && /\b(?:nc|ncat|netcat|telnet|s_client)\b/.test(source),
      runs('ssh', flag('R')),
      runs('tmate chisel gs-netcat xmrig'),
    ],
  },
  {
    id: 'shell.unreadable',
    level: 'high',
    reason: 'Cannot be reviewed: it is PowerShell, is not valid shell, or is too large or too deeply nested.',
    when: [({ program }) => program === UNREADABLE, runs('powershell pwsh iex invoke-expression')],
  },
];
