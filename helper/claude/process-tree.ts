import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

/** Set to a value of its own for each `claude`, so that descendants can be found after their parent has gone. */
export const TREE_VARIABLE = 'INQUEST_PROCESS_TREE';

const MAX_SWEEPS = 10;

interface Listed {
  pid: number;
  parent: number;
  environment: string;
}

function fromProc(pid: string): Listed[] {
  const read = (file: string): string => {
    try {
      return readFileSync(`/proc/${pid}/${file}`, 'latin1');
    } catch {
      return '';
    }
  };
  const [, state, parent] = /.*\) (\S) (\d+)/s.exec(read('stat')) ?? [];
  return state && state !== 'Z' ? [{ pid: Number(pid), parent: Number(parent), environment: read('environ') }] : [];
}

function listProcesses(): Listed[] {
  if (process.platform === 'linux') {
    return readdirSync('/proc').flatMap((name) => (/^\d+$/.test(name) ? fromProc(name) : []));
  }
  const table = execFileSync('/bin/ps', ['-axEww', '-o', 'pid=,ppid=,command='], { maxBuffer: 2 ** 28 }).toString();
  return [...table.matchAll(/^ *(\d+) +(\d+) (.*)$/gm)].map(([, pid, parent, environment = '']) => ({
    pid: Number(pid),
    parent: Number(parent),
    environment,
  }));
}

/** The processes that carry the mark, the known ones that still run, and all their descendants. */
export function treeMembers(mark: string, known: number[] = []): number[] {
  if (process.platform === 'win32') return known;
  const all = listProcesses();
  const marked = all.filter(
    (each) => known.includes(each.pid) || each.environment.includes(`${TREE_VARIABLE}=${mark}`),
  );
  const members = new Set(marked.map(({ pid }) => pid));
  for (const member of members) for (const { pid, parent } of all) if (parent === member) members.add(pid);
  return [...members];
}

function kill(pid: number): void {
  try {
    if (process.platform !== 'win32') process.kill(pid, 'SIGKILL');
    else {
      const taskkill = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe');
      execFileSync(taskkill, ['/pid', String(pid), '/t', '/f'], { windowsHide: true, stdio: 'ignore' });
    }
  } catch {
    // It ended by itself.
  }
}

/** Sweeps more than once, since a process can fork while it is being killed. */
export function killTree(mark: string, known: number[] = []): void {
  for (let sweep = 0; sweep < MAX_SWEEPS; sweep++) {
    const members = treeMembers(mark, sweep === 0 ? known : []);
    if (!members.length) return;
    members.forEach(kill);
  }
}
